// Replaces this page with the app, at the same address. Made by unbang.
fetch(__SHELL__).then(async (answer) => {
  if (!answer.ok) return;
  const app = await answer.text();
  document.open();
  document.write(app);
  document.close();
});
