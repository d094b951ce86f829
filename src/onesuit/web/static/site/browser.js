// @ts-check
// Says why the page cannot show at all. It is no module, and uses nothing that an old browser lacks.

(() => {
  /** @param {string} text */
  function say(text) {
    const line = document.createElement("p");
    line.className = "banner";
    line.setAttribute("role", "alert");
    line.textContent = text;
    document.body.prepend(line);
  }

  function isRecent() {
    try {
      RegExp(["(?<=", ")"].join("")); // Safari has this from 16.4.
    } catch (_error) {
      return false;
    }
    const found = /(Chrome|Firefox)\/(\d+)/.exec(navigator.userAgent);
    return !found || Number(found[2]) >= (found[1] === "Chrome" ? 112 : 114);
  }

  let isCut = false;
  /** @param {Event} event */
  function noteFailure(event) {
    if (event.target instanceof HTMLScriptElement) isCut = true;
  }
  addEventListener("error", noteFailure, true);
  addEventListener("load", () => {
    if (!isRecent()) {
      say(
        "This browser is too old for onesuit. It needs Safari 16.4 (iOS 16.4), Chrome 112 or " +
          "Firefox 114, or later. Update it, or use the laptop.",
      );
    } else if (isCut) {
      say("The network was cut before onesuit had loaded. Open it again with a network.");
    }
  });
})();
