// Puts a notice in the page's place if the browser is older than those of docs/browsers.md. It is a
// classic script in the JavaScript of 1999, since such a browser may not even parse the modules.

(function () {
  var css = window.CSS && window.CSS.supports;
  // The last things that each engine gained: Safari 15.4 all three, Firefox 121 :has, and Chrome 108 svh.
  if (window.HTMLDialogElement && css && window.CSS.supports("selector(:has(a))") && window.CSS.supports("height", "1svh")) return;
  var body = document.body;
  var notice = document.getElementById("old-browser");
  // The modules, if they run at all, stop at the first element that they miss.
  while (body.firstChild) body.removeChild(body.firstChild);
  notice.removeAttribute("hidden");
  body.appendChild(notice);
})();
