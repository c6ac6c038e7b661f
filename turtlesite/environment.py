"""What the environment says about where data lives and how the site is reached."""

import os
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from turtlesite import pool


def data_folder() -> Path:
    given = os.environ.get("TURTLES_DATA_DIR")
    folder = Path(given).expanduser() if given else platformdirs.user_data_path("turtle-seasons", False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"the data folder {folder} can't be made: {error.strerror}") from error
    return folder.resolve()


def secret_key(folder: Path) -> str:
    """Made once. The first writer wins, so that workers that start together agree on it."""
    path = folder / "secret-key"
    # Reading comes first, as a backup must work from a folder that is read-only.
    with suppress(OSError, IndexError):
        return path.read_text().splitlines()[0]
    try:
        with open(os.open(path, os.O_RDWR | os.O_CREAT | os.O_APPEND, 0o600), "r+b", buffering=0) as file:
            if not file.read():
                file.write(f"{secrets.token_urlsafe(48)}\n".encode())
        return path.read_text().splitlines()[0]
    except OSError as error:
        raise ImproperlyConfigured(f"the secret key {path} can't be used: {error.strerror}") from error


def public_url() -> str:
    url = os.environ.get("TURTLES_PUBLIC_URL", "").strip().rstrip("/")
    parts = urlsplit(url)
    if url and (parts.scheme not in ("http", "https") or not parts.hostname or parts.path or parts.query):
        raise ImproperlyConfigured(f"TURTLES_PUBLIC_URL must look like https://turtles.example.org: {url!r}")
    return url


def database(folder: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL", "")
    if url and urlsplit(url).scheme not in ("postgres", "postgresql", "sqlite"):
        raise ImproperlyConfigured("DATABASE_URL must begin with postgres:// or sqlite://")
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "turtles.sqlite3"}
    if url:
        config = environ.Env.db_url_config(url)
    options: dict[str, Any]
    if config["ENGINE"].endswith("sqlite3"):
        # IMMEDIATE makes writers queue. Otherwise one that began by reading fails at once.
        # Opening the file and reading its schema would cost each request more than most of them take.
        config["CONN_MAX_AGE"] = None
        # The site has more queries than the 128 that Python would keep prepared.
        options = {"transaction_mode": "IMMEDIATE", "timeout": 20, "cached_statements": 1024}
        options["init_command"] = (
            # Without secure_delete, a deleted name lingers in the file's free pages.
            "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON; "
            # SQLite's own checkpoints can damage the file: see classrooms/data/storage/checkpoints.py.
            f"PRAGMA wal_autocheckpoint=0; PRAGMA journal_size_limit={32 * 2**20}"
        )
    else:
        options = {"pool": pool.options(), "connect_timeout": 5}
    return {**config, "CONN_HEALTH_CHECKS": True, "OPTIONS": {**options, **config.get("OPTIONS", {})}}


def redis_url() -> str:
    url = os.environ.get("REDIS_URL", "")
    if url and urlsplit(url).scheme not in ("redis", "rediss", "unix"):
        raise ImproperlyConfigured("REDIS_URL must begin with redis://, rediss:// or unix://")
    return url


def channel_layer(url: str) -> dict[str, Any]:
    if not url:
        return {"BACKEND": "channels.layers.InMemoryChannelLayer"}
    # A subscription is silent for as long as a class is paused, so reading must have no time limit.
    host = {"address": url, "socket_timeout": None, "socket_connect_timeout": 2, "socket_keepalive": True}
    return {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [host]}}
