import "./ui/base.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { RouterProvider } from "react-router/dom";
import { startSession } from "./api/session";
import { createRouter } from "./shell/router";
import { SignIn } from "./shell/SignIn";
import { Toasts } from "./ui";

const root = document.getElementById("root");
if (!root) throw new Error("The page has no #root.");

void startSession().then(({ token, problem }) => {
  createRoot(root).render(
    <StrictMode>
      {token ? <RouterProvider router={createRouter()} /> : <SignIn problem={problem} />}
      <Toasts />
    </StrictMode>,
  );
});
