"""Starting dbt ahead of need, for a process that will perform steps."""

from contextlib import AbstractContextManager

from bythebook.compute.dbt import warm_up
from bythebook.compute.standby import standby


def dbt_on_standby() -> AbstractContextManager[None]:
    return standby(warm_up)
