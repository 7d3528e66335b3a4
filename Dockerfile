FROM python:3.13-slim

WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY . .
RUN python -m compileall -q . && useradd --create-home tabibot && install -d -o tabibot /data

USER tabibot
ENV DATABASE_URL=sqlite:////data/tabibot.db PORT=8000
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s \
  CMD python -c "import urllib.request as web; web.urlopen('http://127.0.0.1:$PORT/healthz')"
# gunicorn.conf.py binds PORT. With no shell in between, SIGTERM lets answers under way finish.
CMD ["env", "GLIBC_TUNABLES=glibc.malloc.tcache_count=0", "gunicorn", "app:app"]
