"""Airflow's connections to the store, the warehouse and a model. The project's settings name them by id."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, urlencode, urlsplit

from airflow.sdk import BaseHook
from airflow.sdk.exceptions import AirflowNotFoundException

from bythebook.core import Unavailable

if TYPE_CHECKING:
    from bythebook.app.actors import Actor


class StoreHook(BaseHook):
    """The PostgreSQL that holds the records."""

    conn_name_attr = "conn_id"
    default_conn_name = conn_type = "bythebook_store"
    hook_name = "bythebook store (PostgreSQL)"

    def __init__(self, conn_id: str | None = None) -> None:
        super().__init__()
        self.conn_id = conn_id or self.default_conn_name

    @classmethod
    def get_ui_field_behaviour(cls) -> dict[str, Any]:
        return {
            "hidden_fields": [],
            "relabeling": {"schema": "Database"},
            "placeholders": {"extra": '{"sslmode": "require"}'},
        }

    def test_connection(self) -> tuple[bool, str]:
        import sqlalchemy as sa

        from bythebook.core.postgres import postgres

        try:
            postgres(url_of(self.get_connection(self.conn_id))).connect().close()
        except (Unavailable, sa.exc.DBAPIError) as error:
            return False, str(error).splitlines()[0]
        return True, "Connected."


class WarehouseHook(StoreHook):
    """A PostgreSQL that tables are read from, or that dbt runs in."""

    default_conn_name = conn_type = "bythebook_warehouse"
    hook_name = "bythebook warehouse (PostgreSQL)"


class ModelHook(BaseHook):
    """A model's address, and its key."""

    conn_name_attr = "conn_id"
    default_conn_name = conn_type = "bythebook_model"
    hook_name = "bythebook model"

    @classmethod
    def get_ui_field_behaviour(cls) -> dict[str, Any]:
        return {
            "hidden_fields": ["schema", "login", "port", "extra"],
            "relabeling": {"host": "Address", "password": "Key"},
            "placeholders": {"host": "https://models.example/v1"},
        }


def url_of(connection: Any) -> str:
    """Any type but a model's or AWS's is taken for PostgreSQL, so a `postgres` connection serves too."""
    login, password = (quote(part or "", safe="") for part in (connection.login, connection.password))
    if connection.conn_type == ModelHook.conn_type:
        address = urlsplit(connection.host or "")
        return address._replace(netloc=f":{password}@{address.netloc}").geturl()
    if connection.conn_type == "aws":
        return f"aws://{login}:{password}@/?{urlencode(connection.extra_dejson)}"
    options = urlencode({name: value for name, value in connection.extra_dejson.items() if name.startswith("ssl")})
    return f"postgresql://{login}:{password}@{connection.host}:{connection.port or 5432}/{connection.schema}?{options}"


def open_project(root: str | Path, get: Callable[[str], Any] = BaseHook.get_connection) -> "Actor":
    """As Airflow itself, with its connections."""
    from bythebook.app.actors import Actor

    def resolve(connection: str) -> str:
        try:
            return url_of(get(connection))
        except AirflowNotFoundException:
            # A task is told the same when Airflow's API server or database is down.
            raise Unavailable(
                "Airflow did not give the connection {connection}, which the settings name. Either it has none, or it "
                "cannot be reached.",
                connection=connection,
            ) from None

    return Actor.at(Path(root), resolve).as_scheduler()
