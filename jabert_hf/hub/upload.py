"""Send repositories to the Hub, each in one commit, so that a push that broke off can simply be run again."""

from collections.abc import Iterator, Sequence
from typing import Any

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi, get_token
from huggingface_hub.errors import HfHubHTTPError, RepositoryNotFoundError

from jabert_hf.errors import JabertError
from jabert_hf.hub.repositories import Repository

_LOG_IN = "run `hf auth login`, or set HF_TOKEN, with a token that can write."
#: Where an earlier push may have left files that would now be read with the new ones.
_REPLACED = ("data/", "jabert_hf/", "model", "results.json", "calibration.json")


def upload(repositories: Sequence[Repository]) -> Iterator[str]:
    """Yield each repository's address once it is published."""
    if get_token() is None:
        raise JabertError(f"You are not logged in to the Hub: {_LOG_IN}")
    api = HfApi()
    try:
        for repository in repositories:  # all of them, before anything is sent
            _check_visibility(api, repository)
        yield from (_upload(api, repository) for repository in repositories)
    except JabertError:
        raise
    except Exception as error:  # the client, its HTTP library and its uploader each raise their own
        if isinstance(error, HfHubHTTPError) and error.response.status_code in (401, 403):
            raise JabertError(f"The Hub refused your token for this namespace: {_LOG_IN}") from error
        cause = str(error).strip().split("\n")[0] or type(error).__name__
        raise JabertError(f"The push broke off ({cause}). Run the same command again to finish it.") from error


def _upload(api: HfApi, repository: Repository) -> str:
    address = api.create_repo(
        repository.id, repo_type=repository.type, private=True, exist_ok=True, space_sdk=repository.sdk
    )
    info = _check_visibility(api, repository)
    stale = [
        CommitOperationDelete(file.rfilename)
        for file in (info.siblings if info else None) or ()
        if file.rfilename not in repository.files and file.rfilename.startswith(_REPLACED)
    ]
    added = [CommitOperationAdd(name, path) for name, path in repository.files.items()]
    api.create_commit(
        repository.id, [*stale, *added], repo_type=repository.type, commit_message="Publish with jabert-hf"
    )
    if repository.public:  # last, so that nobody sees it half made
        api.update_repo_settings(repository.id, repo_type=repository.type, private=False)
    return str(address)


def _check_visibility(api: HfApi, repository: Repository) -> Any:
    """The repository's details, if it exists. Nothing private is sent to one that is public."""
    try:
        info = api.repo_info(repository.id, repo_type=repository.type)
    except RepositoryNotFoundError:
        return None
    if info.private or repository.public:
        return info
    if repository.restriction:
        raise JabertError(
            f"{repository.id} is public, and this dataset may not be. {repository.restriction} Make it private first."
        )
    raise JabertError(f"{repository.id} is public already: give --public to update it, or make it private.")
