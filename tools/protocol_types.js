/** Writes the browser client's types from the protocol's schema. Run it with `npm run types`. */
import { readFile, writeFile } from "node:fs/promises";
import { compile } from "json-schema-to-typescript";

// The library knows a tuple only by its older spelling.
const respelled = (_, shape) => (shape?.prefixItems ? { ...shape, items: shape.prefixItems } : shape);
const schema = JSON.parse(await readFile("docs/protocol.schema.json", "utf8"), respelled);
const types = await compile(schema, "Frame", { additionalProperties: false, maxItems: 2 });
await writeFile("client/revolver_web/scripts/protocol.d.ts", types);
