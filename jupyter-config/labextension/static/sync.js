// A JupyterLab extension that keeps each open document and its file the same: it saves changes
// within moments, and reloads a file that `tripdesk import` or `reset` has replaced.
// It imports nothing, so it needs no build. See "Saving" in docs/commands.md.
(() => {
  const EVERY_MS = 2000;
  const AFTER_A_CELL_MS = 150;
  const AFTER_A_FAILURE_MS = 60000; // JupyterLab shows a dialog for each failure.

  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

  function activate(app) {
    const syncAll = keepInStep(app);
    saveBeforeExport(app, syncAll);
    editBesideNotebook(app);
  }

  function notify(app, message, type, autoClose = false) {
    app.commands.execute("apputils:notify", { message, type, options: { autoClose } });
  }

  // Returns a function that saves everything now, and resolves to the paths that it could not.
  function keepInStep(app) {
    const files = app.serviceManager.contents;
    const watched = new WeakMap();
    let queue = Promise.resolve();
    let due = false;

    // With real-time collaboration installed, a document already follows its file.
    const documents = () =>
      [...app.shell.widgets("main")].filter(
        ({ context }) => context?.isReady && !context.model.collaborative,
      );

    // Two saves that overlap look to JupyterLab like a conflict.
    function inTurn(work) {
      const done = queue.then(work);
      queue = done.catch(() => {});
      return done;
    }

    function watch(widget) {
      const { context } = widget;
      if (!watched.has(context)) {
        const save = context.save.bind(context);
        watched.set(context, { save, failedAt: 0 });
        // Ctrl+S and JupyterLab's own autosave must not offer to overwrite an import either.
        context.save = () =>
          inTurn(async () => {
            if (!(await reloadIfChanged(widget).catch(() => false))) await save();
          });
        context.sessionContext.statusChanged.connect(() => context.model.dirty && syncSoon());
      }
      return watched.get(context);
    }

    async function changedOnDisk({ path, contentsModel: known }) {
      const listed = await files.get(path, { content: false }).catch((error) => {
        if (error.response?.status !== 404) throw error;
        return known; // Removed. A save brings it back.
      });
      if (listed.last_modified === known.last_modified) return false;
      const { hash } = await files.get(path, { content: false, hash: true });
      return !hash || hash !== known.hash;
    }

    async function keepCopy({ path, model, contentsModel: { type } }) {
      const time = new Date().toISOString().replace(/\D/g, "").slice(0, 14);
      const copy = path.replace(/(\.[^./]*)?$/, `.before-reload-${time}$1`);
      const [format, content] =
        type === "notebook" ? ["json", model.toJSON()] : ["text", model.toString()];
      await files.save(copy, { type, format, content });
      return copy;
    }

    async function reloadIfChanged({ context, node }) {
      if (!(await changedOnDisk(context))) return false;
      // An import from this notebook may still be running, and has something to say.
      for (let n = 0; n < 200 && node.querySelector(".td-working"); n++) await pause(100);
      const imported = node.querySelector(".td-imported")?.textContent.trim();
      const copy = context.model.dirty && (await keepCopy(context));
      await context.revert();
      context.model.dirty = false;
      const kept = copy ? ` What you had on screen is in ${copy}.` : "";
      notify(app, `Reloaded ${context.path}, which changed on disk.${kept}`, "info", !copy && 8000);
      // The reload has taken the import's message away. JupyterLab cuts a long notification short.
      for (const line of imported?.split("\n").filter((text) => text.trim()) ?? []) {
        notify(app, line, "success", 20000);
      }
      return true;
    }

    const syncAll = ({ save = true, retry = true } = {}) =>
      inTurn(async () => {
        const unsaved = [];
        for (const widget of documents()) {
          const { context } = widget;
          const state = watch(widget);
          if (!retry && Date.now() - state.failedAt < AFTER_A_FAILURE_MS) continue;
          try {
            await reloadIfChanged(widget);
            if (save && context.model.dirty && context.canSave !== false) await state.save();
          } catch (error) {
            // A lost connection brings no dialog, and is worth trying again at once.
            if (!(error instanceof TypeError)) state.failedAt = Date.now();
            if (context.model.dirty) unsaved.push(context.path);
          }
        }
        return unsaved;
      });

    function syncSoon() {
      if (due) return;
      due = true;
      setTimeout(async () => {
        await queue;
        due = false;
        const autosave = "docmanager:toggle-autosave";
        const save = !app.commands.hasCommand(autosave) || app.commands.isToggled(autosave);
        syncAll({ save, retry: false });
      }, AFTER_A_CELL_MS);
    }

    window.addEventListener("blur", syncSoon);
    window.addEventListener("focus", syncSoon);
    app.shell.currentChanged?.connect(async (_, { newValue }) => {
      await newValue?.context?.ready;
      syncSoon();
    });
    // A hidden tab with nothing to save asks for nothing, so that an idle server can be stopped.
    setInterval(() => {
      if (!document.hidden || documents().some(({ context }) => context.model.dirty)) syncSoon();
    }, EVERY_MS);
    return syncAll;
  }

  // The kernel packs what is on disk, so everything is saved before it hears of the click.
  function saveBeforeExport(app, syncAll) {
    let ours = false;

    function click(element) {
      ours = true;
      element.click();
      ours = false;
    }

    // A link holds the work as it was when the link was made, so a click on it packs again.
    function downloadWhenPacked(box, oldLink) {
      const observer = new MutationObserver(() => {
        const link = box.querySelector("a[download]");
        if (link === oldLink || box.querySelector(".td-working")) return;
        observer.disconnect();
        if (link) click(link);
      });
      observer.observe(box, { childList: true, subtree: true });
    }

    async function onClick(event) {
      const box = event.target.closest?.(".td-progress");
      if (!box || ours) return;
      if (event.target.closest(".td-import")) syncAll();
      const link = event.target.closest("a[download]");
      if (!link && !event.target.closest(".td-export")) return;
      event.preventDefault();
      event.stopPropagation();
      const unsaved = await syncAll();
      if (unsaved.length) {
        notify(app, `Not saved, so not up to date in the export: ${unsaved.join(", ")}`, "error");
      }
      if (link) downloadWhenPacked(box, link);
      click(box.querySelector(".td-export"));
    }

    document.addEventListener("click", onClick, true);
    document.head.insertAdjacentHTML("beforeend", "<style>.td-save-first{display:none}</style>");
  }

  // A Build step links to the learner's files. By itself, JupyterLab would open a Markdown file as
  // a preview that cannot be edited, and would hide the instructions behind it.
  function editBesideNotebook(app) {
    function onClick(event) {
      const link = event.target.closest?.("a.tripdesk-edit");
      const open = link ? [...app.shell.widgets("main")] : [];
      const notebook = open.find(({ node, context }) => context && node.contains(link));
      if (!notebook) return;
      event.preventDefault();
      event.stopPropagation();
      const path = notebook.context.path.replace(/[^/]*$/, "") + link.textContent;
      const editor = open.find(({ node }) => node.querySelector(".jp-FileEditor"));
      const options = { mode: editor ? "tab-after" : "split-right", ref: (editor ?? notebook).id };
      app.commands.execute("docmanager:open", { path, factory: "Editor", options });
    }

    document.addEventListener("click", onClick, true);
  }

  // What JupyterLab asks of a prebuilt extension.
  const plugin = { id: "tripdesk:sync", autoStart: true, activate };
  (window._JUPYTERLAB ??= {}).tripdesk = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
