web: env GLIBC_TUNABLES=glibc.malloc.tcache_count=0 gunicorn app:app --bind 0.0.0.0:${PORT:-8000}
