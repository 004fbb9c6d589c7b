// The token comes after the # of the organiser's link, which a browser keeps to itself.
document.getElementById("token").value = location.hash.slice(1);
history.replaceState(null, "", location.pathname);
