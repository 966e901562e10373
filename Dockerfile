FROM python:3.11-slim-trixie AS build
WORKDIR /src
RUN python -m venv /opt/greed
COPY requirements/run.txt requirements/
RUN /opt/greed/bin/pip install --no-cache-dir -r requirements/run.txt
COPY pyproject.toml README.md ./
COPY service service
COPY workers workers
RUN /opt/greed/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim-trixie
# Run alone, the image keeps its games in a private Redis, in the volume. Under Compose, one
# container runs only Redis, as user 999 in /games.
RUN apt-get update \
    && apt-get install -y --no-install-recommends redis-server \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /opt/greed /opt/greed
RUN useradd --uid 10001 --create-home greed && install -d -o greed -g greed -m 700 /data
RUN install -d -o 999 -m 700 /games
USER 10001
WORKDIR /home/greed
ENV PATH=/opt/greed/bin:$PATH PYTHONUNBUFFERED=1 OPENBLAS_NUM_THREADS=1
ENV GREED_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
CMD ["greed", "serve", "--host", "0.0.0.0", "--port", "8000"]
