from pathlib import Path
from urllib.parse import urlsplit

from csp.constants import NONE, SELF

from classrooms.common.assets import release
from classrooms.site.guards import sizes
from turtlesite import environment

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the templates and static files inside this package; a checkout has them beside it.
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DATA_DIR = environment.data_folder()
PUBLIC_URL = environment.public_url()
REDIS_URL = environment.redis_url()
SECRET_KEY = environment.secret_key(DATA_DIR)
DATABASES = {"default": environment.database(DATA_DIR)}
CHANNEL_LAYERS = {"default": environment.channel_layer(REDIS_URL)}

DEBUG = False
# A laptop answers to whatever name or address the school's network gives it. With a public
# URL, every link that the site hands out is built on that, and never on the Host header.
ALLOWED_HOSTS = ["*"]
ROOT_URLCONF = "turtlesite.urls"
ASGI_APPLICATION = "turtlesite.asgi.application"
WINDOWS_LOOP = "turtlesite.accepting:WindowsLoop"
# The lab's bots get only the processor time that the lessons leave.
BOTS_NICENESS = 19
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "classrooms",
    # The games, in the order in which a class's page offers them.
    "classrooms.home_range",
    "classrooms.race",
    "classrooms.lessons",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django_htmx",
]
LESSON_PACER = "classrooms.lessons.screen.LessonPacer"
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "classrooms.common.regions.Regional",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    # Last, and not async: Django then runs the whole chain in one thread instead of hopping for each.
    "classrooms.site.middleware.Refusals",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "classrooms.common.tags",
                "classrooms.room.tags",
                "classrooms.lti.tags",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
# Each release has addresses of its own, so a browser may keep its files for good.
STATIC_URL = f"/static/{release()}/"
STATICFILES_DIRS = [ASSETS / "static"]

AUTH_USER_MODEL = "classrooms.Teacher"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "classrooms.accounts.passwords.LongEnough"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "classes"
LOGOUT_REDIRECT_URL = "home"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("nl", "Nederlands"), ("es", "Español")]
LOCALE_PATHS = [_PACKAGE.parent / "classrooms/locale"]
FORMAT_MODULE_PATH = "classrooms.common.formats"
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "UTC"

HTTPS = PUBLIC_URL.startswith("https://")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = HTTPS
# The server speaks plain http, so https always means a proxy in front, which says how it was reached.
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if HTTPS else None
SECURE_SSL_REDIRECT = HTTPS
SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc if HTTPS else None
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
SECURE_HSTS_SECONDS = 180 * 24 * 3600 if HTTPS else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = HTTPS
# Preloading takes months to undo, so that is for the name's owner to ask for.
SILENCED_SYSTEM_CHECKS = ["security.W021"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "classrooms.common.errors.csrf_failure"
# Browsers ignore this header on plain http, and say so in the console.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

# A roster may hold passwords, so an upload stays in memory and never reaches a temporary file.
DATA_UPLOAD_MAX_MEMORY_SIZE, FILE_UPLOAD_MAX_MEMORY_SIZE = sizes.UPLOAD_BYTES, sizes.PHOTO_BYTES
FILE_UPLOAD_HANDLERS = ["django.core.files.uploadhandler.MemoryFileUploadHandler"]
DATA_UPLOAD_MAX_NUMBER_FIELDS = sizes.FIELDS
DATA_UPLOAD_MAX_NUMBER_FILES = sizes.FILES

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # A mistyped code or a late click is no news for the teacher's terminal.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
