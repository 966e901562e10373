// Generates the client's types from the OpenAPI spec. `npm run build` at the top level runs it.

import { readFileSync, writeFileSync } from "node:fs";
import openapiTS, { astToString } from "openapi-typescript";

const here = (path) => new URL(path, import.meta.url);

const spec = JSON.parse(readFileSync(here("../../openapi/openapi.json"), "utf8"));
// Each operation repeats the same error replies, which would be half of the file.
for (const operation of Object.values(spec.paths).flatMap(Object.values)) {
  delete operation.responses;
}
delete spec.components.responses;
const types = await openapiTS(spec, {
  rootTypes: true,
  rootTypesNoSchemaPrefix: true,
  defaultNonNullable: false,
  silent: true,
});
const notice = "// Generated from openapi/openapi.json by `npm run build`. Do not edit.\n\n";
writeFileSync(here("src/schema.ts"), notice + astToString(types));
