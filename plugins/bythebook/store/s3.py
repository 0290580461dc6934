"""What is particular to S3: its credentials, how long it is waited for, and which of its errors will pass."""

import re
from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from bythebook.core import Misconfigured, listed

_URL = re.compile(r"s3a?://(?:(?P<connection>[^/@]+)@)?(?P<path>.*)", re.DOTALL)
_TRIES = 2
"""s3fs and botocore each try five times, one inside the other, which waits over six minutes for a server that hangs."""
_SLOWEST_UPLOAD = 1 << 20
"""In bytes a second."""
_EXTRAS = ("endpoint_url", "region_name", "aws_session_token", "verify")
_PASSING = {"ExpiredToken", "RequestTimeout", "SlowDown", "BadDigest", "IncompleteBody", "NoSuchUpload", "400"}
"""The answer to a HEAD has no body, so there an expired token is a bare 400."""
_PASSING_STATUSES = {404, 408, 409, 412, 429}


def is_s3(url: str) -> bool:
    """So is one with a slash too few, or it would name a folder on this machine."""
    return url.startswith(("s3:", "s3a:"))


def opened(url: str, url_of: Callable[[str], str]) -> tuple[Any, str]:
    """Returns the file system, and the path in it. With no connection in the URL, AWS's own settings apply."""
    try:
        from s3fs import S3FileSystem
    except ImportError:
        raise Misconfigured("S3 needs the extra `s3`. Install bythebook[s3].") from None

    parts = _URL.fullmatch(url)
    if not parts or not parts["path"].partition("/")[0]:
        raise Misconfigured("{url} names no bucket. Write s3://bucket/prefix.", url=url)
    login = _login(parts["connection"], url_of(parts["connection"])) if parts["connection"] else {}
    system = S3FileSystem(skip_instance_cache=True, use_listings_cache=False, **login)
    system.retries = _TRIES
    system.config_kwargs = {"retries": {"mode": "standard", "total_max_attempts": _TRIES}} | system.config_kwargs
    return system, parts["path"].rstrip("/")


def seconds_to_send(size: int) -> float:
    """The driver's time limit begins once a request has been sent, so alone it would not end an upload that stalls."""
    return 90 + size / _SLOWEST_UPLOAD


def cause_of(error: Exception) -> BaseException:
    """s3fs words botocore's error as an OSError, and drops its code and the call that failed."""
    return error.__cause__ if error.__cause__ and hasattr(error.__cause__, "response") else error


def is_lasting(error: Exception) -> bool:
    """Whether it will recur until somebody changes a setting or a right. That of a missing bucket will."""
    from botocore import exceptions as aws

    cause = cause_of(error)
    if isinstance(cause, aws.ClientError):
        code, status = cause.response["Error"].get("Code"), cause.response["ResponseMetadata"]["HTTPStatusCode"]
        return code == "NoSuchBucket" or (status < 500 and status not in _PASSING_STATUSES and code not in _PASSING)
    of_settings = aws.NoCredentialsError, aws.PartialCredentialsError, aws.ProfileNotFound, aws.ParamValidationError
    return isinstance(cause, (*of_settings, ValueError))


def _login(connection: str, url: str) -> dict[str, Any]:
    """The URL is as Airflow writes a connection of the type `aws`."""
    parts = re.fullmatch(r"aws://(?:([^:@/]*):([^@/]*))?@?/?(\?.*)?", url)
    if not parts:
        raise Misconfigured(
            "The connection {id} is not of the type aws. Write aws://KEY:SECRET@/?endpoint_url=URL, with each part "
            "percent-encoded.",
            id=connection,
        )
    extras: dict[str, Any] = dict(parse_qsl(urlsplit(url).query))
    if unknown := sorted(extras.keys() - set(_EXTRAS)):
        raise Misconfigured(
            "The connection {id} has the extra {extra}, and bythebook takes only {known}.",
            id=connection,
            extra=unknown[0],
            known=listed(_EXTRAS),
        )
    if "verify" in extras:
        extras["verify"] = {"true": True, "false": False}.get(extras["verify"].lower(), extras["verify"])
    key, secret = (unquote(part or "") or None for part in parts.groups()[:2])
    named = {"token": extras.pop("aws_session_token", None), "endpoint_url": extras.pop("endpoint_url", None)}
    given = {"key": key, "secret": secret, **named, "client_kwargs": extras}
    return {name: value for name, value in given.items() if value}
