"""Ed25519 keys in PEM files. A public key is written in hex, and is its own name."""

from pathlib import Path

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from bythebook.core import Refused
from bythebook.store.durable import whole, writing


def create(path: Path, passphrase: str = "") -> str:
    """Returns the public key."""
    save(key := Ed25519PrivateKey.generate(), path, passphrase)
    return public(key)


def save(key: Ed25519PrivateKey, path: Path, passphrase: str = "") -> None:
    locked = serialization.BestAvailableEncryption(passphrase.encode()) if passphrase else serialization.NoEncryption()
    with writing(path), whole(path, is_new=True, mode=0o600) as pending:
        pending.write_bytes(key.private_bytes(serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, locked))


def load(path: Path, passphrase: str = "") -> Ed25519PrivateKey:
    try:
        key = serialization.load_pem_private_key(path.read_bytes(), passphrase.encode() or None)
    except (OSError, ValueError, TypeError):
        key = None
    if not isinstance(key, Ed25519PrivateKey):
        if passphrase:
            raise Refused("{path} cannot be read as an Ed25519 key with that passphrase.", path=path)
        raise Refused("{path} cannot be read as an Ed25519 key without a passphrase.", path=path)
    return key


def public(key: Ed25519PrivateKey) -> str:
    return key.public_key().public_bytes_raw().hex()


def is_signed(key: str, signature: str, message: bytes) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(bytes.fromhex(key)).verify(bytes.fromhex(signature), message)
    except (InvalidSignature, ValueError):
        return False
    return True
