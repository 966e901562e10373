"""The service's access to Redis: one server, a Cluster, or a primary behind Sentinel.

Start with `link.RedisLink`, through which every command goes, and `urls.link_to`, which makes one.
`errors` sorts failures into temporary and permanent ones, and `pools` recovers from them.
"""
