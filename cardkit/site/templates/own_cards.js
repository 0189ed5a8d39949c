// Before anything is painted: a stored name or box may make the saved pictures untrue.
// static/learner.js looks more closely.
try {
  const isOwn = Object.keys(localStorage).some(function (key) {
    return /^cardkit:.*:(arrived\/)?(kept\/)?(learner|box)\b/.test(key);
  });
  document.documentElement.toggleAttribute("data-own-cards", isOwn);
} catch (error) {
  console.warn(error); // Storage is forbidden, so everyone is a newcomer.
}
