"""The service's access to Redis: one server, a Cluster, or a primary behind Sentinel.

Start with `link.RedisLink`, through which every command goes, and `urls.link_to`, which makes one.
`durability` decides when a change is safe to acknowledge. `errors` sorts failures into temporary
and permanent ones, and `pools` and `retry` recover from them.
"""
