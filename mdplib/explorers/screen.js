// Shows the SVG that Python draws, and reports clicks on the parts of it marked data-pick.
export default {
  render({ model, el }) {
    el.classList.add("mdplib-screen");
    el.setAttribute("role", "img");
    const show = () => {
      el.innerHTML = model.get("frame").svg;
      el.setAttribute("aria-label", model.get("frame").text);
    };
    model.on("change:frame", show);
    show();
    el.addEventListener("click", (event) => {
      const picked = event.target.closest("[data-pick]");
      if (picked) model.send({ pick: picked.dataset.pick });
    });
  },
};
