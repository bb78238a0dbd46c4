"""Links that open the course in one click, made from the repository's own address."""

import re
import subprocess
from dataclasses import dataclass
from urllib.parse import quote, urlencode, urlsplit

from tripdesk.course.outline import Lesson, lessons
from tripdesk.errors import TripDeskError

_SCP = re.compile(r"(?:[^/]*@)?([^/:@]{2,}):(?!//)(.+)")  # git@host:owner/name.git


@dataclass(frozen=True)
class Repository:
    """A repository's web address, with no user name, password or token."""

    origin: str
    path: str
    branch: str | None = None

    @property
    def url(self) -> str:
        return f"{self.origin}/{self.path}"


def git_remote() -> str:
    """The address of the remote `origin`, or else of the first remote."""
    names = _git("remote").split()
    if not names:
        raise TripDeskError(
            "There is no git remote here. Publish the course, and give its address: "
            "tripdesk links REPO_URL"
        )
    return _git("config", "--get", f"remote.{'origin' if 'origin' in names else names[0]}.url")


def _git(*arguments: str) -> str:
    try:
        done = subprocess.run(["git", *arguments], capture_output=True, encoding="utf-8")
    except FileNotFoundError:
        return ""
    return done.stdout.strip()


def parse(address: str, branch: str | None = None) -> Repository:
    """Read an https or ssh address. No message repeats it, since it may hold a token."""
    address = address.strip()
    if "://" not in address and (scp := _SCP.fullmatch(address)):
        address = f"ssh://{scp[1]}/{scp[2]}"
    scheme, host, port, path = _split(address)
    path = path.strip("/").removesuffix(".git")
    # The address of a branch's page, as copied from a browser.
    page = r"([^/]+/[^/]+)/tree/(.+)" if host == "github.com" else r"(.+)/-/tree/(.+)"
    if match := re.fullmatch(page, path):
        path, branch = match[1], branch or match[2]
    if (
        scheme not in ("https", "http", "ssh", "git")
        or not re.fullmatch(r"[\w.-]+", host)
        or not re.fullmatch(r"[\w.~%-]+(/[\w.~%-]+)*", path)
        or (host == "github.com" and path.count("/") != 1)
    ):
        raise TripDeskError(
            "That is not a repository that others can reach. Give its public address, in the "
            "form https://HOST/OWNER/NAME or git@HOST:OWNER/NAME.git."
        )
    if scheme in ("ssh", "git"):
        if "." not in host:
            raise TripDeskError(f"{host} is a local ssh alias. Give the https address instead.")
        return Repository(f"https://{host}", path, branch)
    return Repository(f"{scheme}://{host}{f':{port}' if port else ''}", path, branch)


def _split(address: str) -> tuple[str, str, int | None, str]:
    try:
        parts = urlsplit(address)
        return parts.scheme, parts.hostname or "", parts.port, parts.path
    except ValueError:
        return "", "", None, ""


def binder_link(repository: Repository, lesson: Lesson | None = None) -> str:
    if repository.origin == "https://github.com":
        spec = f"gh/{repository.path}"
    elif repository.origin == "https://gitlab.com":
        spec = f"gl/{quote(repository.path, safe='')}"
    else:
        spec = f"git/{quote(repository.url, safe='')}"
    branch = quote(repository.branch or "HEAD", safe="")
    return f"https://mybinder.org/v2/{spec}/{branch}?urlpath=lab/tree/{_notebook(lesson)}"


def binder_badge(repository: Repository) -> str:
    return f"[![Open in Binder](https://mybinder.org/badge_logo.svg)]({binder_link(repository)})"


def nbgitpuller_link(repository: Repository, hub: str | None) -> str:
    """The link on `hub`. With no hub, the part that follows a hub's address."""
    if hub and _split(hub)[0] not in ("https", "http"):
        raise TripDeskError("The hub's address must begin with https:// or http://.")
    scheme, host, port, path = _split(hub or "")
    prefix = re.split(r"/(?:hub|user)(?:/|$)", path)[0].rstrip("/")
    base = f"{scheme}://{host}{f':{port}' if port else ''}{prefix}" if hub else ""
    clone = repository.path.rpartition("/")[2]
    query = {"repo": repository.url, "urlpath": f"lab/tree/{clone}/{_notebook()}"}
    query |= {"branch": repository.branch} if repository.branch else {}
    return f"{base}/hub/user-redirect/git-pull?{urlencode(query)}"


def _notebook(lesson: Lesson | None = None) -> str:
    return f"notebooks/{(lesson or lessons()[0]).id}.ipynb"
