"""A stand-in for the Hub on loopback: enough of its API to publish repositories and load them back."""

import base64
import hashlib
import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

TOKEN = "hf_standin0123456789"
_PREFIXES = {"model": "", "dataset": "datasets/", "space": "spaces/"}


@dataclass
class Repository:
    private: bool
    files: dict = field(default_factory=dict)

    @property
    def commit(self):
        return hashlib.sha1(b"".join(self.files.values())).hexdigest()


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.repositories = {}  # by type and id
        self.blobs = {}
        #: Commits to repositories with these ids fail.
        self.failing = set()
        threading.Thread(target=self.serve_forever, daemon=True).start()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def route(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        path = unquote(urlsplit(self.path).path)
        if path.startswith("/blobs/"):
            self.server.blobs[path.removeprefix("/blobs/")] = self.body
            return self.reply({})
        if self.headers.get("Authorization") != f"Bearer {TOKEN}":
            return self.reply({"error": "Invalid credentials in Authorization header"}, 401)
        if path == "/api/validate-yaml":
            return self.reply({"errors": [], "warnings": []})
        if path == "/api/repos/create":
            return self.create(json.loads(self.body))
        if path.endswith("/objects/batch"):
            objects = json.loads(self.body)["objects"]
            actions = ({"actions": {"upload": {"href": f"{self.server.url}/blobs/{o['oid']}"}}} for o in objects)
            return self.reply({"objects": [o | action for o, action in zip(objects, actions, strict=True)]})
        kind, name, action, rest = re.fullmatch(
            r"(?:/api)?(?:/(model|dataset|space)s)?/([^/]+/[^/]+)/?([^/]*)/?(.*)", path
        ).groups()
        repository = self.server.repositories.get((kind or "model", name))
        if repository is None:
            return self.reply({"error": "Repository not found"}, 404, {"X-Error-Code": "RepoNotFound"})
        handler = getattr(self, f"on_{action.replace('-', '_') or 'revision'}", None)
        return handler(name, repository, *rest.partition("/")[::2]) if handler else self.reply({}, 404)

    do_GET = do_HEAD = do_POST = do_PUT = route

    def reply(self, content, status=200, headers=None):
        content = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for key, value in ({"Content-Length": len(content)} | (headers or {})).items():
            self.send_header(key, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(content)

    def create(self, request):
        key = (request.get("type") or "model", f"{request['organization']}/{request['name']}")
        status = 409 if key in self.server.repositories else 200
        private = request.get("private") or request.get("visibility") == "private"
        self.server.repositories.setdefault(key, Repository(private))
        self.reply({"url": f"{self.server.url}/{_PREFIXES[key[0]]}{key[1]}"}, status)

    def on_revision(self, name, repository, *_):
        siblings = [{"rfilename": file} for file in repository.files]
        self.reply({"id": name, "sha": repository.commit, "private": repository.private, "siblings": siblings})

    def on_settings(self, _, repository, *__):
        request = json.loads(self.body)
        repository.private = bool(request.get("private") or request.get("visibility") == "private")
        self.reply({})

    def on_preupload(self, *_):
        large = (".safetensors", ".parquet", ".gz")
        paths = (file["path"] for file in json.loads(self.body)["files"])
        modes = (
            {"path": p, "shouldIgnore": False, "uploadMode": "lfs" if p.endswith(large) else "regular"} for p in paths
        )
        self.reply({"files": list(modes)})

    def on_commit(self, name, repository, *_):
        if name in self.server.failing:
            return self.reply({"error": "the line dropped"}, 400)
        for line in map(json.loads, self.body.splitlines()):
            value = line["value"]
            if line["key"] == "file":
                repository.files[value["path"]] = base64.b64decode(value["content"])
            elif line["key"] == "lfsFile":
                repository.files[value["path"]] = self.server.blobs[value["oid"]]
            elif line["key"] == "deletedFile":
                del repository.files[value["path"]]
        return self.reply({"commitOid": repository.commit, "commitUrl": f"{self.server.url}/{name}/commit/0"})

    def on_resolve(self, _, repository, revision, path):
        headers = {"X-Repo-Commit": repository.commit}
        if path not in repository.files or revision not in ("main", repository.commit):
            return self.reply({"error": "Entry not found"}, 404, headers | {"X-Error-Code": "EntryNotFound"})
        content = repository.files[path]
        return self.reply(content, headers=headers | {"ETag": f'"{hashlib.sha256(content).hexdigest()}"'})

    def entries(self, repository):
        files = repository.files.items()
        folders = {path.rpartition("/")[0] for path in repository.files} - {""}
        entries = [{"type": "file", "path": path, "size": len(content), "oid": "0"} for path, content in files]
        return entries + [{"type": "directory", "path": folder, "oid": "0"} for folder in folders]

    def on_tree(self, _, repository, __, folder):
        deep = "recursive=true" in self.path.lower()
        below = [entry for entry in self.entries(repository) if entry["path"].startswith(f"{folder}/" * bool(folder))]
        found = [entry for entry in below if deep or entry["path"].rpartition("/")[0] == folder]
        self.reply(found or {}, 200 if found else 404, {} if found else {"X-Error-Code": "EntryNotFound"})

    def on_paths_info(self, _, repository, *__):
        self.reply([entry for entry in self.entries(repository) if entry["path"] in unquote(self.body.decode())])
