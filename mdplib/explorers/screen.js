// Shows the SVG that Python draws, and reports clicks on the parts of it marked data-pick.

// JupyterLab would take the arrow keys, Enter and letters for its own shortcuts, and so move to or
// delete cells while a menu has the focus. Keys with a modifier, such as Shift+Enter, stay its own.
function claimKey(event) {
  const plain = !(event.shiftKey || event.ctrlKey || event.metaKey || event.key === "Escape");
  if (event.target.closest?.(".mdplib-explorer")) {
    event.target.toggleAttribute("data-lm-suppress-shortcuts", plain);
  }
}

// The widgets give a slider's handle no name for a screen reader.
function nameSlider(event) {
  const label = event.target.closest?.(".mdplib-explorer .widget-slider")?.querySelector("label");
  if (label) event.target.setAttribute("aria-label", label.textContent);
}

export default {
  initialize() {
    window.addEventListener("keydown", claimKey, true);
    window.addEventListener("focusin", nameSlider);
    return () => {
      window.removeEventListener("keydown", claimKey, true);
      window.removeEventListener("focusin", nameSlider);
    };
  },
  render({ model, el }) {
    el.classList.add("mdplib-screen");
    el.setAttribute("role", "img");
    const show = () => {
      el.innerHTML = model.get("frame").svg;
      el.setAttribute("aria-label", model.get("frame").text);
    };
    model.on("change:frame", show);
    show();
    if (model.get("steerable")) {
      el.tabIndex = 0;
      el.addEventListener("keydown", (event) => {
        const move = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"].indexOf(event.key);
        if (move < 0) return;
        event.preventDefault();
        model.send({ pick: String(move) });
      });
    }
    el.addEventListener("click", (event) => {
      const picked = event.target.closest("[data-pick]");
      if (picked) model.send({ pick: picked.dataset.pick });
    });
  },
};
