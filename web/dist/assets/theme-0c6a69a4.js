document.documentElement.dataset.theme = localStorage.getItem("rouse.theme") ?? "system";
