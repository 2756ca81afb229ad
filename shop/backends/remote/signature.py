import hmac
import time

TOLERANCE_SECONDS = 300


def sign(secret: str, timestamp: str, method: str, path: str, key: str, body: bytes) -> str:
    message = f"{timestamp}\n{method}\n{path}\n{key}\n".encode() + body
    return "v1=" + hmac.new(secret.encode(), message, "sha256").hexdigest()


def is_fresh(timestamp: str) -> bool:
    try:
        return abs(int(time.time()) - int(timestamp)) <= TOLERANCE_SECONDS
    except ValueError:
        return False
