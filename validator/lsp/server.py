"""The protocol's messages, and the state between them."""

import asyncio
import gc
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any, cast
from urllib.parse import unquote

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from ...page.markdown import MARKDOWN_EXTENSIONS
from ...page.source import Source
from ...support.errors import KootableError
from ..project import Project
from .documents import FIX_ALL, Document, FixRequest, notice
from .text import Text

# Edits that arrive within this many seconds of each other are linted once.
_PAUSE = 0.005
_SETTINGS = ("**/kootable.toml", "**/pyproject.toml", "**/*baseline*.json")


class Server:
    """`new_project` reads the configuration, which is done again whenever that may have changed."""

    def __init__(self, new_project: Callable[[], Project]) -> None:
        # With whole texts, since pygls counts lines otherwise than editors do when it applies a partial change.
        self.lsp = LanguageServer(
            "kootable", version("kootable"), text_document_sync_kind=types.TextDocumentSyncKind.Full
        )
        self.was_shut_down = False
        self._new_project = new_project
        self._project: Project | None = None
        self._documents: dict[str, Document] = {}
        self._waiting: dict[str, asyncio.TimerHandle] = {}
        kinds = types.CodeActionOptions([types.CodeActionKind.QuickFix, FIX_ALL], resolve_provider=True)
        handlers: dict[str, Callable[[Any], object]] = {
            types.INITIALIZED: self._watch_settings,
            types.SHUTDOWN: self._shut_down,
            types.TEXT_DOCUMENT_DID_OPEN: self._reload,
            types.TEXT_DOCUMENT_DID_SAVE: self._reload,
            types.WORKSPACE_DID_CHANGE_WATCHED_FILES: self._reload,
            types.TEXT_DOCUMENT_DID_CHANGE: self._changed,
            types.TEXT_DOCUMENT_DID_CLOSE: self._closed,
            types.TEXT_DOCUMENT_HOVER: self._hover,
            types.TEXT_DOCUMENT_CODE_ACTION: self._code_actions,
            types.CODE_ACTION_RESOLVE: self._resolve,
        }
        for method, handler in handlers.items():
            # pygls sets attributes on a handler, which a bound method cannot take.
            self.lsp.feature(method, kinds if method == types.TEXT_DOCUMENT_CODE_ACTION else None)(partial(handler))

    def _watch_settings(self, _: types.InitializedParams) -> None:
        workspace = self.lsp.client_capabilities.workspace
        if workspace and workspace.did_change_watched_files and workspace.did_change_watched_files.dynamic_registration:
            files = types.DidChangeWatchedFilesRegistrationOptions([*map(types.FileSystemWatcher, _SETTINGS)])
            watching = types.Registration("settings", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, files)
            self.lsp.client_register_capability(types.RegistrationParams([watching]))

    def _shut_down(self, _: None) -> None:
        self.was_shut_down = True
        for timer in self._waiting.values():
            timer.cancel()

    def _reload(self, params: object) -> None:
        """Not every editor watches files, so opening or saving a document also reads the settings again."""
        self._project = None
        if isinstance(params, types.DidOpenTextDocumentParams | types.DidSaveTextDocumentParams):
            self._lint_soon(params.text_document.uri)
        else:
            for document in self.lsp.workspace.text_documents.values():
                self._lint_soon(document.uri)

    def _changed(self, params: types.DidChangeTextDocumentParams) -> None:
        self._lint_soon(params.text_document.uri)

    def _closed(self, params: types.DidCloseTextDocumentParams) -> None:
        self._forget(params.text_document.uri)
        self.lsp.text_document_publish_diagnostics(types.PublishDiagnosticsParams(params.text_document.uri, []))

    def _forget(self, uri: str) -> None:
        self._documents.pop(uri, None)
        if timer := self._waiting.pop(uri, None):
            timer.cancel()

    def _lint_soon(self, uri: str) -> None:
        self._forget(uri)
        self._waiting[uri] = asyncio.get_running_loop().call_later(_PAUSE, self._lint, uri)

    def _lint(self, uri: str) -> None:
        self._forget(uri)
        opened = self.lsp.workspace.get_text_document(uri)
        diagnostics = []
        try:
            self._project = self._project or self._new_project()
            path = self._path(uri)
            is_markdown = opened.language_id == "markdown" and not path.name.lower().endswith(MARKDOWN_EXTENSIONS)
            name = str(path) + ".md" * is_markdown
            # The path leads to the page's style sheets. With no content, it would be read instead.
            source = Source(name, path=path if opened.source else None, content=opened.source)
            if linter := self._project.linter_for(source, path):
                text = Text(opened.source, opened.position_codec.client_num_units)
                self._documents[uri] = Document(uri, opened.version, source, text, linter)
                diagnostics = self._documents[uri].diagnostics()
        except KootableError as error:
            self._project = None
            diagnostics = [notice(str(error), types.DiagnosticSeverity.Error)]
        except Exception as error:  # the findings of an older text must not stay on show
            diagnostics = [notice(f"internal error ({error!r}); please report it", types.DiagnosticSeverity.Error)]
        self.lsp.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, diagnostics, opened.version))
        gc.collect(1)  # the collector cannot see how large a parsed tree is

    def _path(self, uri: str) -> Path:
        """A document that is no file takes the settings of the workspace."""
        return Path(to_fs_path(uri) or Path(self.lsp.workspace.root_path or "", Path(unquote(uri)).name))

    def _document(self, uri: str) -> Document | None:
        if uri in self._waiting:
            self._lint(uri)
        return self._documents.get(uri)

    def _hover(self, params: types.HoverParams) -> types.Hover | None:
        document = self._document(params.text_document.uri)
        return document.hover(params.position) if document else None

    def _code_actions(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        document = self._document(params.text_document.uri)
        if document is None:
            return []
        kinds = [f"{getattr(kind, 'value', kind)}." for kind in params.context.only or ()]
        actions = [*document.quick_fixes(params.range)] if not kinds or "quickfix." in kinds else []
        if (not kinds and actions) or f"{FIX_ALL}.".startswith(tuple(kinds)):
            actions += document.fix_all()
        if self._resolves_edits():
            return actions
        for action in actions:
            action.edit = document.fix(cast("FixRequest", action.data))[0]
        return [action for action in actions if action.edit]

    def _resolves_edits(self) -> bool:
        """Whether the editor asks for an action's edit once it is chosen. It asks for the actions at every move."""
        documents = self.lsp.client_capabilities.text_document
        support = documents and documents.code_action and documents.code_action.resolve_support
        return bool(support and "edit" in support.properties)

    def _resolve(self, action: types.CodeAction) -> types.CodeAction:
        document = self._document(action.data["uri"]) if action.data else None
        if document is None or action.data is None or document.version != action.data.get("version"):
            raise JsonRpcException("the document has changed; ask again", types.LSPErrorCodes.ContentModified.value)
        action.edit, refused = document.fix(action.data)
        for reason in refused:
            self.lsp.window_show_message(types.ShowMessageParams(types.MessageType.Info, reason))
        return action
