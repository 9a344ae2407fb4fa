// The page's one inline script. It sees to it that the other files arrive, and that the browser can run them.
// So its own syntax is that of 2017.
{
  const address = location.href; // main.js takes a private link out of it
  const isRetry = performance.getEntriesByType("navigation").some(({ type }) => type === "reload");
  const RETRY_MS = isRetry ? 3000 : 300;
  const isRecentEnough = "HTMLDialogElement" in window && "findLast" in [] && CSS.supports("height", "1dvh");
  let hasFailed = false;

  // A reload with no server would leave the browser's own error page, which never tries again.
  const reloadOnceAnswered = async () => {
    const page = location.origin + location.pathname;
    const answer = await fetch(page, { cache: "no-store", redirect: "manual" }).catch(() => null);
    if (!answer || answer.status >= 429) return setTimeout(reloadOnceAnswered, 2000);
    history.replaceState(history.state, "", address);
    location.reload();
  };

  // It shows as soon as the page is parsed, which is before main.js runs.
  const showNotice = (id) => {
    const show = () => document.getElementById(id).removeAttribute("hidden");
    if (document.readyState === "loading") document.addEventListener("readystatechange", show);
    else show();
  };

  const noteFailure = ({ target }) => {
    if (hasFailed || !(target instanceof Element && target.matches("script, [rel=stylesheet]"))) return;
    hasFailed = true;
    showNotice("not-loaded");
    setTimeout(reloadOnceAnswered, RETRY_MS);
  };

  // Every path is relative, and some proxies serve the page at their prefix with no last slash.
  const { pathname, search, hash } = location;
  if (!isRecentEnough) showNotice("too-old");
  else if (pathname.endsWith("/")) addEventListener("error", noteFailure, true);
  else location.replace(`${location.origin}${pathname}/${search}${hash}`);
}
