// The one queue through which the teacher changes the desk, and when the page is drawn.
import { messageOf } from "./api.js";
import { pause } from "./dom.js";
import { tell } from "./messages.js";

let queue = Promise.resolve();
let running = 0;
let held = false;

export function redraw() {
  if (!held) document.dispatchEvent(new Event("statechange"));
}

/** Drawing the marks too, again and again, would take the focus from their buttons. */
export function redrawList() {
  if (!held) document.dispatchEvent(new Event("listchange"));
}

/**
 * Drawing between a press and its release would swallow the click, or lose the selection.
 * @param {boolean} pressed
 */
export function holdDrawing(pressed) {
  const released = held && !pressed;
  held = pressed;
  if (released) redraw();
}

/**
 * Tells assistive software that the page is changing, until the work is done.
 * @param {Promise<unknown>} work
 */
export async function busyWith(work) {
  running += 1;
  document.body.ariaBusy = "true";
  await work;
  await pause(0);
  running -= 1;
  document.body.ariaBusy = String(running > 0);
}

/**
 * Runs actions one after another, so that keys typed quickly act on the mark they were meant for.
 * @param {() => unknown} action
 * @param {{ unasked?: boolean }} [options] What the teacher did not ask for leaves errors showing.
 */
export function act(action, { unasked = false } = {}) {
  queue = queue.then(async () => {
    const outdated = unasked ? [] : [...document.querySelectorAll("#messages .error")];
    try {
      await action();
      for (const message of outdated) message.remove();
    } catch (error) {
      tell(messageOf(error), "error");
    }
    redraw();
  });
  void busyWith(queue);
  return queue;
}
