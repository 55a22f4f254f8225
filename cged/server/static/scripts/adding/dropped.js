// @ts-nocheck
// Dropped or chosen files as [{ path, read }], where `read` resolves to a File.

const isHidden = (name) => /^(\.|~\$|__MACOSX$)/.test(name);

async function walk(entry) {
  if (isHidden(entry.name)) return [];
  if (entry.isFile) {
    const read = () => new Promise((resolve, reject) => entry.file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), read }];
  }
  const reader = entry.createReader();
  const found = [];
  // A reader gives a hundred entries at a time, and none once it is done.
  for (;;) {
    const children = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (children.length === 0) return found;
    for (const child of children) found.push(...(await walk(child)));
  }
}

export function fromChooser(files) {
  return [...files]
    .map((file) => ({ path: file.webkitRelativePath || file.name, read: async () => file }))
    .filter(({ path }) => !path.split("/").some(isHidden));
}

export async function fromDrop({ items, files }) {
  const entries = [...items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  return entries.length > 0 ? (await Promise.all(entries.map(walk))).flat() : fromChooser(files);
}
