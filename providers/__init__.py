"""HTTP, caching, and the clients for outside services that several features share."""
