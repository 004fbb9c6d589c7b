// The token comes after the # of the organiser's link, which a browser keeps to itself.
document.getElementById("token").value = location.hash.slice(1);
// A change of language leads back here, with the token.
document.querySelector(".languages [name=next]").value ||= location.pathname + location.hash;
history.replaceState(null, "", location.pathname);
