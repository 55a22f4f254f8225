// @ts-nocheck
// The API reference, drawn from the OpenAPI description with nothing from the network.
import { el } from "./base/dom.js";

const api = await (await fetch("/openapi.json")).json();

function typeOf(schema = {}) {
  if (schema.$ref) {
    const name = schema.$ref.split("/").pop();
    return el("a", { href: `#${name}` }, name);
  }
  if (schema.anyOf) return schema.anyOf.map((choice, i) => [i > 0 && " | ", typeOf(choice)]);
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  return schema.type === "array" ? ["list of ", typeOf(schema.items)] : schema.type;
}

function table(fields) {
  const row = ({ name, schema, required, description = schema.description }) =>
    el("tr", {},
      el("th", {}, el("code", {}, name), required && " *"),
      el("td", {}, typeOf(schema)),
      el("td", {}, description));
  return fields.length > 0 && el("table", {}, fields.map(row));
}

function fieldsOf({ properties = {}, required = [] }) {
  return Object.entries(properties)
    .map(([name, schema]) => ({ name, schema, required: required.includes(name) }));
}

function bodies(verb, content = {}) {
  return Object.entries(content).map(([media, { schema = {} }]) => [
    el("p", { class: "soft" }, `${verb} ${media} `, typeOf(schema)),
    table(fieldsOf(schema)),
  ]);
}

function operation(path, method, { description, parameters = [], requestBody, responses }) {
  return el("section", {},
    el("h3", {}, el("span", { class: "method" }, method.toUpperCase()), " ", el("code", {}, path)),
    el("p", {}, description),
    table(parameters.filter((parameter) => parameter.in === "query")),
    bodies("Takes", requestBody?.content),
    bodies("Gives", (responses[200] ?? responses[201])?.content));
}

const operations = Object.entries(api.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, details]) => [path, method, details]));
const tags = new Set(operations.map(([, , details]) => details.tags[0]));

document.querySelector("main").append(el("div", {},
  el("p", {}, api.info.description, " * marks a required field."),
  [...tags].map((tag) => [
    el("h2", {}, tag),
    operations.filter(([, , details]) => details.tags[0] === tag).map((o) => operation(...o)),
  ]),
  el("h2", {}, "Types"),
  Object.entries(api.components.schemas).map(([name, schema]) =>
    el("section", { id: name },
      el("h3", {}, name), el("p", {}, schema.description), table(fieldsOf(schema))))));
