"""An event store on Redis. It knows nothing of Greed: an `Aggregate` tells it what it keeps."""
