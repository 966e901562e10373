"""The marshmallow schemas, which validate requests and describe them in the spec.

Start with `base`, which has the field types that the other modules use. `replies` derives the
schemas of replies from `greed.wire`. A schema's class name and docstring become its name and
description in the spec, so renaming one breaks generated SDKs. Add a new request field after the
others, because generated constructors take fields by position.
"""
