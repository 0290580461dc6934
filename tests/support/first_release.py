"""The packs as the first release shipped them."""

from bythebook.rulebook.packs.files import unarchived
from bythebook.rulebook.packs.release import FIRST_RELEASES, PackRelease


def first_release(name):
    return PackRelease(name, unarchived(FIRST_RELEASES / f"{name}.tar.gz"))
