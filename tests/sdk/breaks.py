"""Finds the changes to a spec that would break existing clients, even after they regenerate.

The usual OpenAPI diff tools ignore names and field order, which generated code depends on.
"""

_LOWER_BOUNDS = ("minimum", "minLength", "minItems", "minProperties")
_UPPER_BOUNDS = ("maximum", "maxLength", "maxItems", "maxProperties")


def breaks(old, new):
    comparison = _Comparison(old, new)
    gone = old["components"]["schemas"].keys() - new["components"]["schemas"].keys()
    found = {f"{name}: is gone" for name in gone}
    later = _operations(new)
    for route, operation in _operations(old).items():
        if route in later:
            found.update(comparison.operations(operation, later[route]))
        else:
            found.add(f"{operation['operationId']}: is gone")
    return sorted(found)


def _operations(spec):
    return {
        (path, method): {"security": spec.get("security", []), **operation}
        | {"parameters": item.get("parameters", []) + operation.get("parameters", [])}
        for path, item in spec["paths"].items()
        for method, operation in item.items()
        if method != "parameters"
    }


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new = old["components"]["schemas"], new["components"]["schemas"]
        self.seen = set()

    def operations(self, old, new):
        name = old["operationId"]
        yield from _changed(name, old, new, "operationId", "tags")
        ways_in = new["security"] or [{}]
        if any(way not in ways_in and {} not in ways_in for way in old["security"] or [{}]):
            yield f"{name}: needs another credential"
        yield from self.schemas(name, _inputs(old), _inputs(new), sent=True)
        for status, reply in old["responses"].items():
            later = new["responses"].get(status, {})
            if status < "400" and not later:
                yield f"{name}: {status} is gone"
            elif later:
                yield from self.schemas(f"{name}.{status}", _outputs(reply), _outputs(later), False)
        for status in new["responses"].keys() - old["responses"].keys():
            if status < "400":
                yield f"{name}: {status} is new"

    def schemas(self, where, old, new, sent):
        """Yield the breaks. A request's schema may only get looser, and a reply's only stricter."""
        (old, old_null), (new, new_null) = _without_null(old), _without_null(new)
        if old_null != new_null and old_null == sent:
            yield f"{where}: null changed"
        yield from _changed(where, old, new, "$ref", "type", "format", "const")
        if (name := _name(old)) and name == _name(new) and (name, sent) not in self.seen:
            self.seen.add((name, sent))
            yield from self.schemas(name, self.old[name], self.new[name], sent)
        yield from _changed(where, old, new, "enum", "x-enum-varnames")
        yield from _discriminator(where, old, new)
        if sent:
            yield from _narrowed(where, old, new)
        for part in ("items", "additionalProperties"):
            if isinstance(old.get(part), dict):
                yield from self.schemas(where, old[part], new.get(part) or {}, sent)
        for variant in old.get("oneOf", ()):
            if variant in new.get("oneOf", ()):
                yield from self.schemas(where, variant, variant, sent)
            else:
                yield f"{where}: {_name(variant)} is gone"
        yield from self.fields(where, old, new, sent)

    def fields(self, where, old, new, sent):
        before, after = old.get("properties", {}), new.get("properties", {})
        was, now = set(old.get("required", ())), set(new.get("required", ()))
        for name in now - was if sent else (was - now) & after.keys():
            yield f"{where}.{name}: is {'required' if sent else 'optional'}"
        for name, field in before.items():
            if name in after:
                yield from self.schemas(f"{where}.{name}", field, after[name], sent)
            else:
                yield f"{where}.{name}: is gone"
        # A constructor takes the required fields first.
        positions = sorted(after, key=lambda name: name not in now)
        kept = sorted((name for name in before if name in after), key=lambda name: name not in was)
        if sent and not old.get("by_name") and now == was and positions[: len(kept)] != kept:
            yield f"{where}: fields changed position"


def _inputs(operation):
    """Return the parameters and body as one schema. Python and TypeScript take them by name."""
    parts = {it["name"]: (it["schema"], it.get("required")) for it in operation["parameters"]}
    body = operation.get("requestBody", {})
    parts |= {
        kind: (it["schema"], body["required"]) for kind, it in body.get("content", {}).items()
    }
    return _object(parts) | {"by_name": True}


def _outputs(reply):
    parts = reply.get("headers", {}) | reply.get("content", {})
    return _object({name: (it["schema"], True) for name, it in parts.items()})


def _object(parts):
    return {
        "properties": {name: schema for name, (schema, _) in parts.items()},
        "required": [name for name, (_, required) in parts.items() if required],
    }


def _without_null(schema):
    if {"type": "null"} in schema.get("anyOf", ()):
        [other] = [it for it in schema["anyOf"] if it != {"type": "null"}]
        return _without_null(other)[0], True
    types = schema.get("type", [])
    types = [types] if isinstance(types, str) else types
    return schema | {"type": sorted(set(types) - {"null"})}, "null" in types


def _changed(where, old, new, *keywords):
    return [f"{where}: {it} changed" for it in keywords if old.get(it) != new.get(it)]


def _narrowed(where, old, new):
    for keywords, stricter in ((_LOWER_BOUNDS, max), (_UPPER_BOUNDS, min)):
        for it in new.keys() & keywords:
            if it not in old or stricter(old[it], new[it]) != old[it]:
                yield f"{where}: {it} is stricter"
    for it in new.keys() & {"pattern", "multipleOf"}:
        if old.get(it) != new[it]:
            yield f"{where}: {it} is stricter"
    before, after = old.get("propertyNames", {}), new.get("propertyNames", {})
    fewer = "enum" in after and not ("enum" in before and {*before["enum"]} <= {*after["enum"]})
    if fewer or (after and any(_narrowed(where, before, after))):
        yield f"{where}: propertyNames is stricter"


def _discriminator(where, old, new):
    before, after = old.get("discriminator", {}), new.get("discriminator", {})
    if before.get("propertyName") != after.get("propertyName"):
        yield f"{where}: discriminator changed"
        return
    for value, _ in before.get("mapping", {}).items() - after.get("mapping", {}).items():
        yield f"{where}: mapping of {value} changed"


def _name(schema):
    return schema.get("$ref", "").rpartition("/")[2]
