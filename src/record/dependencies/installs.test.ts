import { expect, test } from "vitest";
import { installedBy } from "./installs.ts";
import { mayBringIn } from "./may-bring-in.ts";
import { commandsIn } from "./shell.ts";

const names = (script) =>
  installedBy(script)
    .map(({ name }) => name)
    .join(" ");

test.each([
  ["npm i -D left-pad@1 @scope/thing@^2", "left-pad @scope/thing"],
  ["npm --prefix web install --save-exact pad@npm:left-pad@1", "left-pad"],
  ["npm install -w web github:someone/left-pad ./local a.tgz", "left-pad"],
  ["pnpm --filter web add -w left-pad", "left-pad"],
  ["yarn workspace web add left-pad", "left-pad"],
  ["corepack yarn@4 global add left-pad", "left-pad"],
  ["bun a left-pad; deno add npm:chalk jsr:@std/path", "left-pad chalk @std/path"],
  ["npx -y cowsay@1 install hello", "cowsay"],
  ["npx -p cowsay think && pnpm dlx degit a/b && bunx serve", "cowsay degit serve"],
  ["npx pnpm@9 add left-pad", "left-pad"],
  ["mise exec ruby@3 -- bundle add puma", "puma"],
  ["helm pull bitnami/redis --untar --untardir charts", "redis"],
  ["npx expo install left-pad", "left-pad"],
  ["npm create vite@latest shop", "vite"],
  [".venv/bin/pip3.12 install -r base.txt -i https://example.com 'flask[async]>=3' Jinja2==3.1", "flask Jinja2"],
  ["py -3 -m pip install --user git+https://example.com/pallets/flask.git@main", "flask"],
  ["python3 -mpip install flask", "flask"],
  ["uv add --group dev flask; uv tool install ruff; uvx black .", "flask ruff black"],
  ["uv run --with flask app.py", "flask"],
  ["poetry run pip install flask && pipenv install attrs && pdm add -G test nose", "flask attrs nose"],
  ["conda install -n app -c conda-forge numpy=2 conda-forge::scipy", "numpy scipy"],
  ["cargo +nightly add serde@1 -F derive", "serde"],
  ["go get -u example.com/a/b/v2@v2.1.0 ./...", "example.com/a/b/v2"],
  ["go run example.com/a/tool@latest", "example.com/a/tool"],
  ["bundle add puma --group production; gem install rake -v 13", "puma rake"],
  ["php composer.phar require --dev acme/lint:^2", "acme/lint"],
  ["dotnet add src/App.csproj package Dapper --version 2", "Dapper"],
  ["flutter pub add dev:mockito", "mockito"],
  ["./mvnw dependency:get -Dartifact=org.acme:lib:1", "org.acme:lib"],
  ["sudo -u root env DEBIAN_FRONTEND=x apt-get -qq install -y \\\n  jq=1.6 \\\n  make", "jq make"],
  ["apk add --no-cache -t .build gcc; brew install a/tap/jq; pacman -Syu make", "gcc jq make"],
  ["helm upgrade --install cache -n apps -f values.yaml acme/valkey", "valkey"],
  ["docker run --rm -it --name db -e A=b -p1:1 -v ./a:/a host:5000/team/valkey:8 --save", "host:5000/team/valkey"],
  ["podman pull docker.io/library/valkey@sha256:ab", "valkey"],
  ["kubectl run cache --image=valkey:8", "valkey"],
  ["docker compose exec -T web sh -lc 'cd a && npm i left-pad'", "left-pad"],
  ['timeout 60 nice -n 5 bash -c "pip install flask" 2>&1 | tail -3', "flask"],
  ["bash <<EOF\nnpm i left-pad\nEOF", "left-pad"],
  ['for one in flask attrs; do pip install "$one"; done', "flask attrs"],
  ['WANTED="flask attrs"; if true; then (pip install $WANTED) fi', "flask attrs"],
  ["echo flask attrs | xargs pip install", "flask attrs"],
  ["npm run build && out=$(npm i left-pad)", "left-pad"],
  ["npm test\nnpm i left-pad", "left-pad"],
])("%s installs %s", (script, expected) => {
  expect(names(script)).toBe(expected);
});

test.each([
  "npm rm left-pad; pip uninstall -y flask; cargo remove serde; docker rmi valkey; go get example.com/a@none",
  "npm update left-pad; yarn upgrade left-pad; brew upgrade jq; apt install --only-upgrade jq; helm upgrade cache acme/valkey",
  "npm view left-pad; pip show flask; apt search jq; pacman -Ss jq; docker logs valkey; go list -m example.com/a",
  "npm run install left-pad; npm i --dry-run left-pad; npm install; pip install -e . -r flask.txt",
  'echo npm install left-pad; git commit -m "npm i left-pad"; rg "pip install flask" # npm i left-pad',
  "cat <<EOF\nnpm install left-pad\nEOF",
  "command -v npx left-pad",
])("%s installs nothing", (script) => {
  expect(installedBy(script)).toEqual([]);
});

test("a package has its version and its own line", () => {
  expect(installedBy("true\npip install \\\n  flask==3.1")).toEqual([
    { ecosystem: "pypi", name: "flask", version: "3.1", line: 3 },
  ]);
});

test.each([
  ["cd web && cat > a.ts <<'EOF'\none\nEOF", { path: "web/a.ts", text: "one\n", appends: false }],
  ["(cd web); echo one >> a.txt", { path: "a.txt", text: "one\n", appends: true }],
  ["printf '%s\\n' one two | sudo tee -a /a.txt >/dev/null", { path: "/a.txt", text: "one\ntwo\n", appends: true }],
])("%s writes a file", (script, written) => {
  expect(mayBringIn(script)).toBe(true);
  expect(commandsIn(script).flatMap(({ writes }) => writes ?? [])).toEqual([written]);
});

test.each([
  "ls -la && git status",
  "git add -A && git commit -m 'Go on'",
  "cd web && npm run build 2>&1 | tail -5",
  "go test ./... && go vet ./...",
  "cat a.txt 2>/dev/null",
  "docker compose up -d",
])("%s needs no parser", (command) => {
  expect(mayBringIn(command)).toBe(false);
});
