import "./styles/index.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { queryClient } from "./api/client.ts";
import { keepLocalKey } from "./api/local.ts";
import { App } from "./shell/app.tsx";
import { restoreTheme } from "./shell/theme.ts";
import { guardDoubleClicks } from "./ui/double-click.ts";
import { guardDrafts } from "./ui/drafts.ts";
import { listenForKeys } from "./ui/keys.ts";

keepLocalKey();
restoreTheme();
listenForKeys();
guardDrafts();
guardDoubleClicks();
createRoot(document.getElementById("app") as HTMLElement).render(
  <QueryClientProvider client={queryClient}>
    <App />
  </QueryClientProvider>,
);
