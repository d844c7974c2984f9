"""Every setting comes from the environment or a `.env` file; docs/deploying.md lists them."""

import os
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from django.conf import global_settings
from django.http.request import split_domain_port

from hintsite import __version__, environment

django_stubs_ext.monkeypatch()

PACKAGE_DIR = Path(__file__).resolve().parent
IN_CHECKOUT = not (PACKAGE_DIR / "templates").exists()
BASE_DIR = PACKAGE_DIR.parent if IN_CHECKOUT else PACKAGE_DIR

environment.load_env_file((BASE_DIR if IN_CHECKOUT else Path.cwd()) / ".env")

_default_data_dir = BASE_DIR / "data" if IN_CHECKOUT else Path("~/.hintsite")
HINTSITE_DATA_DIR = environment.folder("HINTSITE_DATA_DIR") or _default_data_dir.expanduser().resolve()
HINTSITE_PREFERENCES_DIR = environment.folder("HINTSITE_PREFERENCES_DIR")
HINTSITE_RETENTION_DAYS = environment.whole_number("HINTSITE_RETENTION_DAYS", 400, at_least=1)
HINTSITE_THREADS = environment.whole_number("HINTSITE_THREADS", 4, at_least=1)

DEBUG = environment.text("DEBUG").lower() in environment.TRUE  # Other programs give DEBUG values of their own.
SECRET_KEY = os.environ.get("SECRET_KEY") or environment.generated_secret(HINTSITE_DATA_DIR)
SECRET_KEY_FALLBACKS = environment.comma_list("SECRET_KEY_FALLBACKS")
HINTSITE_PUBLIC_URL = environment.origin("HINTSITE_PUBLIC_URL")
_public_hosts = [split_domain_port(urlsplit(HINTSITE_PUBLIC_URL).netloc)[0]] if HINTSITE_PUBLIC_URL else []
ALLOWED_HOSTS = [*environment.word_list("ALLOWED_HOSTS"), *_public_hosts, "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [origin.rstrip("/") for origin in environment.word_list("CSRF_TRUSTED_ORIGINS")]
TIME_ZONE = environment.time_zone(environment.text("TIME_ZONE") or "UTC")
USE_I18N = False

_database_url = environment.text("DATABASE_URL")
DATABASES = {"default": environment.database(_database_url, folder=HINTSITE_DATA_DIR, threads=HINTSITE_THREADS)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

HINTSITE_BEHIND_TLS_PROXY = environment.switch("HINTSITE_BEHIND_TLS_PROXY")
if HINTSITE_BEHIND_TLS_PROXY:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz)/?$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "hintsite.core",
    "capabilities",
    "preferences",
    "metrics",
    "hintsite.privacy",
    "hintsite.backup",
    "hintsite.simulation",
    "hintsite.staff",
    "hintsite.staff.apps.HintsiteAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "simple_history",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "hintsite.core.server.health.ProbeFriendlyCommonMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "hintsite.staff.middleware.DatabaseBusyMiddleware",
    "simple_history.middleware.HistoryRequestMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "hintsite.urls"
WSGI_APPLICATION = "hintsite.wsgi.application"
DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = 8 * 1024 * 1024

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "hintsite.staff.site.page_context",
            ]
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [("plotly", str(distribution("plotly").locate_file("plotly/package_data")))]
STATIC_ROOT = environment.folder("STATIC_ROOT") or HINTSITE_DATA_DIR / "static"
STORAGES = global_settings.STORAGES | {"staticfiles": {"BACKEND": "hintsite.core.server.static.VersionedStorage"}}

LOGIN_URL = "admin:login"
LOGIN_REDIRECT_URL = "home"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{rule}Validator"}
    for rule in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = 0.25  # hours
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "hintsite.staff.logins.client_address"
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_SENSITIVE_PARAMETERS = ["username", "ip_address", "next"]  # `next` can hold a search for a chat user's id.
AXES_LOCKOUT_TEMPLATE = "admin/locked_out.html"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["hintsite.core.api.authentication.BearerKeyAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": [],
    "DEFAULT_PARSER_CLASSES": ["hintsite.core.api.parsers.JsonObjectParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "hintsite.core.api.parsers.AlwaysJson",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "hintsite.core.api.errors.render_error",
    "UNAUTHENTICATED_USER": None,
    "UNICODE_JSON": False,  # Escapes can carry any text, even half a surrogate pair.
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Hintsite",
    "VERSION": __version__,
    "OAS_VERSION": "3.1.0",
    "PREPROCESSING_HOOKS": ["hintsite.openapi.document.each_route_once"],
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enums",
        "hintsite.openapi.document.add_example_user",
        "hintsite.openapi.document.add_introduction_and_probes",
    ],
    "GET_LIB_DOC_EXCLUDES": "hintsite.openapi.document.classes_with_docstrings_for_developers",
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "SORT_OPERATIONS": False,
    "SORT_OPERATION_PARAMETERS": False,
    "COMPONENT_SPLIT_PATCH": False,  # A PATCH still needs its user_id.
    "SERVE_AUTHENTICATION": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "/static/hintsite/icon.svg",
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    # Django would log every 503 of an outage, which is already logged once.
    "filters": {
        "no_503": {
            "()": "django.utils.log.CallbackFilter",
            "callback": lambda record: getattr(record, "status_code", 0) != 503,
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR", "filters": ["no_503"]},
        "psycopg.pool": {"level": "ERROR"},  # It warns of each try while the database is away. We name the cause once.
        "hintsite.audit": {"level": "INFO"},
        "bs4": {"level": "ERROR"},  # It warns of lost characters when a file is merely empty.
    },
}
