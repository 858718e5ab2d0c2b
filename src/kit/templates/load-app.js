// Replaces this page with the app. Made by unbang.
// A static host adds a slash to a folder's name, which the app's route lacks.
if (document.currentScript.hasAttribute("data-drop-slash")) {
  const path = location.pathname.replace(/\/(index\.html)?$/, "");
  history.replaceState(history.state, "", location.origin + path + location.search + location.hash);
}
fetch(__SHELL__).then(async (answer) => {
  if (!answer.ok) return;
  const app = await answer.text();
  document.open();
  document.write(app);
  document.close();
});
