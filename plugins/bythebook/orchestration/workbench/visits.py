"""Who is asking, and that they ask from a page of ours. Every route takes one of the visits here."""

import hmac
import io
import shutil
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

from airflow import settings
from airflow.api_fastapi.core_api.security import GetUserDep
from airflow.configuration import conf
from airflow.models.connection import Connection
from anyio import from_thread
from fastapi import Depends, File, Form, Request, UploadFile
from fastapi.responses import HTMLResponse, RedirectResponse, Response

from bythebook.app import projects
from bythebook.app.actors import Actor, Duty
from bythebook.app.casework.rooms import rooms
from bythebook.app.showing import Host, PageLanguage
from bythebook.app.workflows import require_own
from bythebook.core import Period, Refused, as_text, tr
from bythebook.orchestration.asking import Ask, Choice
from bythebook.orchestration.hooks import open_project
from bythebook.orchestration.rest_api import RestApi
from bythebook.orchestration.workbench.hosting import host_for, language_of


@dataclass(frozen=True)
class Visit:
    actor: Actor
    airflow: RestApi
    request: Request

    @property
    def base(self) -> str:
        return str(self.request.scope["root_path"])

    @property
    def language(self) -> PageLanguage:
        return language_of(self.request)

    @property
    def name(self) -> str:
        return self.actor.name

    @property
    def is_refresh(self) -> bool:
        """Whether a page that is already shown is asking for its live parts."""
        return self.request.headers.get("x-workbench") == "refresh"

    @property
    def token(self) -> str:
        """Each form carries it. A page of another site can post with the login's cookie, but cannot know this."""
        return hmac.new(conf.get("api", "secret_key").encode(), f"bythebook {self.name}".encode(), "sha256").hexdigest()

    def host(self, **context: Any) -> Host:
        duties = {f"may_{duty}": self.actor.may(duty) for duty in Duty}
        visitor = {
            "section": "/" + self.request.url.path.removeprefix(self.base).lstrip("/").partition("/")[0],
            "login": self.name,
            "token": self.token,
            "shown_at": f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%S.%f}",
            "rooms": rooms(self.actor),
        }
        zone = projects.timezone(self.actor, next(iter(projects.entities(self.actor))))
        return host_for(self.request, zone, **visitor, **duties, **context)

    def id_of(self, kind: str, id_: str) -> str:
        return require_own(self.actor, id_, kind)

    def page(self, template: str, **context: Any) -> HTMLResponse:
        return HTMLResponse(self.host().render(__package__, template, **context))

    def entity_of(self, chosen: str) -> str:
        """The entity that the visitor chose, or else the project's first."""
        return chosen or next(iter(projects.entities(self.actor)))

    def entity_page(self, template: str, entity: str, **context: Any) -> HTMLResponse:
        """A page about one entity, whose times it shows. It gets all the entities' names too."""
        zone, entities = projects.timezone(self.actor, entity), projects.entities(self.actor)
        return self.page(template, entity=entity, entities=entities, zone=zone, **context)

    def back_to(self, path: str) -> RedirectResponse:
        return RedirectResponse(self.base + path, 303)

    def answer(self, ask: Ask, entity: str, period: Period) -> int:
        return self.wake(ask.subject(entity, period))

    def wake(self, subject: str, choice: Choice = Choice.LOOK_AGAIN, pages: Sequence[str] = ()) -> int:
        """Wakes the tasks that wait on the subject. One that this person may not answer wakes at its next recheck."""
        # A worker may report that its task has parked one heartbeat late.
        settling = conf.getint("workers", "min_heartbeat_interval") + 3
        return self.airflow.answer(subject, choice, settling, pages)

    @contextmanager
    def received(self, uploads: Sequence[UploadFile]) -> Iterator[list[Path]]:
        """Saves the uploads as scratch files under their own names, and skips a file field that was left empty."""
        with projects.scratch(self.actor) as folder:
            yield [_saved(upload, folder, names[-1:]) for upload in uploads if (names := _names_of(upload))]

    @contextmanager
    def received_folder(self, uploads: Sequence[UploadFile]) -> Iterator[Path]:
        """Saves them in the folders that the browser names, too. It yields the scratch folder that holds them all."""
        with projects.scratch(self.actor) as folder:
            if not [_saved(upload, folder, names) for upload in uploads if (names := _names_of(upload))]:
                raise Refused("Choose the files, or their folder.")
            yield folder


def _names_of(upload: UploadFile) -> list[str]:
    return upload.filename.replace("\\", "/").split("/") if upload.filename else []


def _saved(upload: UploadFile, folder: Path, names: Sequence[str]) -> Path:
    path, unnamed = folder.joinpath(*names), Refused("Each file needs a name of its own, of at most 200 bytes.")
    if not all(name.strip(". ") and name.isprintable() and len(name.encode()) <= 200 for name in names):
        raise unnamed
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        file = path.open("xb")
    except (FileExistsError, NotADirectoryError):
        raise unnamed from None
    with file:
        shutil.copyfileobj(upload.file, file)
    return path


def download(name: str, content: bytes) -> Response:
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    return Response(content, media_type="application/octet-stream", headers=headers)


def zipped(files: Mapping[str, bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def period_of(text: str) -> Period:
    try:
        return Period.parse(text)
    except ValueError as error:
        raise Refused(as_text(error)) from None


def served_project() -> Actor:
    root = conf.get("bythebook", "project", fallback=None) or settings.DAGS_FOLDER
    return open_project(root, Connection.get_connection_from_secrets)


def _visit(request: Request, user: GetUserDep) -> Iterator[Visit]:
    login = {name: request.headers[name] for name in ("authorization", "cookie") if name in request.headers}
    scheduler = served_project()
    request.scope["project"] = projects.root(scheduler)
    with closing(scheduler), closing(scheduler.in_workbench(user.get_name())) as actor:
        yield Visit(actor, RestApi(request.scope["airflow"], login, from_thread.run), request)


Reading = Annotated[Visit, Depends(_visit)]


def _writing(*duties: Duty) -> Callable[[Reading, Request, str], Visit]:
    """The use case asks for the duty again. Asking here too refuses a visitor before their form is read."""

    def checked(visit: Reading, request: Request, token: Annotated[str, Form()] = "") -> Visit:
        if duties:
            visit.actor.acting(*duties)
        is_ours = request.headers.get("sec-fetch-site", "same-origin") == "same-origin"
        if not is_ours or not hmac.compare_digest(token.encode(), visit.token.encode()):
            visit.actor.refuse(
                request.url.path, tr("The request did not come from a page of the workbench. Reload, and try again.")
            )
        return visit

    return checked


Preparing = Annotated[Visit, Depends(_writing(Duty.PREPARE))]
Approving = Annotated[Visit, Depends(_writing(Duty.APPROVE))]
Acting = Annotated[Visit, Depends(_writing(*Duty))]
Witnessing = Annotated[Visit, Depends(_writing())]
"""For a reading that goes on the record, which needs no duty."""
FormText = Annotated[str, Form()]
Files = Annotated[list[UploadFile], File(default_factory=list)]
