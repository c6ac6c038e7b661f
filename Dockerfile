FROM python:3.11-slim AS build
WORKDIR /source
COPY requirements/run.txt requirements/
RUN python3 -m venv /opt/turtles && /opt/turtles/bin/pip install --quiet --no-cache-dir -r requirements/run.txt
COPY . .
RUN /opt/turtles/bin/pip install --quiet --no-cache-dir --no-deps .

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home turtles && install -d -o turtles -g turtles -m 700 /data
COPY --from=build /opt/turtles /opt/turtles
ENV PATH=/opt/turtles/bin:$PATH PYTHONUNBUFFERED=1 TURTLES_DATA_DIR=/data
USER turtles
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=10s --start-period=60s CMD ["python", "-c", "import http.client as h, sys; c = h.HTTPConnection('127.0.0.1', 8000, timeout=8); c.request('GET', '/healthz'); sys.exit(c.getresponse().status != 200)"]
CMD ["turtles", "serve", "--host", "0.0.0.0", "--port", "8000"]
