"""Mail, out and in."""

from .environment import env

_mail = {"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": False, **env.email_url("EMAIL_URL", "dummymail://")}
# That port speaks only TLS from the first byte, while django-environ takes smtps:// for STARTTLS.
if _mail["EMAIL_PORT"] == 465 and _mail["EMAIL_USE_TLS"]:
    _mail |= {"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True}
if env.is_saved("EMAIL_URL") and not env.bool("STILLHERE_PRIVATE_ADDRESSES", False):
    _mail["EMAIL_BACKEND"] = "config.setup.smtp.EmailBackend"
vars().update(_mail)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("STILLHERE_FROM_EMAIL", "stillhere@localhost")

STILLHERE_IMAP_URL = env.str("STILLHERE_IMAP_URL", "")
STILLHERE_IMAP_OAUTH = env.str("STILLHERE_IMAP_OAUTH", "")
STILLHERE_MAIL_DRAFTS = env.bool("STILLHERE_MAIL_DRAFTS", False)
