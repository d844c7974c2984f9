// Going Back must not leave the next page's filter above this page's figures. The form's autocomplete="off" covers a
// page that is loaded again, and this covers one that the browser kept alive.

addEventListener("pageshow", (event) => event.persisted && document.querySelector(".filter").reset());
