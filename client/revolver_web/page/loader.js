// The page's one inline script. It sees to it that the other files arrive.
{
  const address = location.href; // main.js takes a private link out of it
  const isRetry = performance.getEntriesByType("navigation")[0]?.type === "reload";
  const RETRY_MS = isRetry ? 3000 : 300;
  let hasFailed = false;

  // A reload with no server would leave the browser's own error page, which never tries again.
  const reloadOnceAnswered = async () => {
    const page = location.origin + location.pathname;
    const answer = await fetch(page, { cache: "no-store", redirect: "manual" }).catch(() => null);
    if (!answer || answer.status >= 429) return setTimeout(reloadOnceAnswered, 2000);
    history.replaceState(history.state, "", address);
    location.reload();
  };

  const noteFailure = ({ target }) => {
    if (hasFailed || !target.matches?.("script, [rel=stylesheet]")) return;
    hasFailed = true;
    const tell = () => document.getElementById("not-loaded").removeAttribute("hidden");
    if (document.readyState === "loading") addEventListener("DOMContentLoaded", tell);
    else tell();
    setTimeout(reloadOnceAnswered, RETRY_MS);
  };

  // Every path is relative, and some proxies serve the page at their prefix with no last slash.
  const { pathname, search, hash } = location;
  if (pathname.endsWith("/")) addEventListener("error", noteFailure, true);
  else location.replace(`${location.origin}${pathname}/${search}${hash}`);
}
