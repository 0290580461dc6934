if (document.querySelector("[data-refreshes]")) {
  setInterval(() => {
    const isFilled = [...document.querySelectorAll("input[type=file], input[name=period]")].some((one) => one.value);
    if (!isFilled) location.reload();
  }, 5000);
}
