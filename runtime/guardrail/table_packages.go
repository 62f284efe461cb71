package guardrail

const install = packageInstall | network

// packagePrograms are package managers, and the project tools that run other commands.
var packagePrograms = []program{
	{names: "npm|pnpm|bun", valued: "--prefix -C --dir --cwd -F --filter --workspace --registry"},
	{names: "yarn", valued: "--cwd", refine: installsWhenBare},
	{names: "npm|pnpm|yarn|bun install|i|in|add|ci|clean-install|install-test|it|update|up|upgrade|create", effects: install},
	{names: "npm|pnpm|yarn|bun run|run-script|test"},
	{names: "npm|pnpm|yarn|bun publish|view|info|audit|outdated|search", effects: network},
	{names: "npm ls|list|root", readOnly: true, blind: true},
	{names: "yarn global add|upgrade", effects: install},
	{names: "yarn workspace", refine: installsInWorkspace},
	{names: "pnpm|yarn exec", runs: operandCommand},
	{names: "npm|bun exec|x", effects: packageInstall, runs: operandCommand, valued: "--package", scripts: "-c --call"},
	{names: "pnpm|yarn dlx", effects: install, runs: operandCommand, valued: "-p --package"},
	{names: "npx|pnpx|bunx", effects: packageInstall, runs: operandCommand, valued: "-p --package", scripts: "-c --call"},
	{names: "deno install|add", effects: install},

	{names: "pip"},
	{names: "pip install|download|wheel", effects: install, outputs: "-t --target -d --dest"},
	{names: "pip list|show|freeze", readOnly: true, blind: true, changing: "--log --log-file --local-log --python"},
	{names: "uv|poetry|pipenv|pdm|pipx|rye install|add|sync|update|upgrade|lock|inject", effects: install},
	{names: "uv pip|tool|python install|sync|upgrade", effects: install},
	{names: "uv|poetry|pipenv|pdm|rye run", runs: operandCommand, valued: "--with -p --python --extra --group --project --package",
		refine: addIf("--with", install)},
	{names: "pipx run", effects: install, runs: operandCommand},
	{names: "uvx", effects: install, runs: operandCommand, valued: "--from --with -p --python"},
	{names: "conda|mamba|micromamba install|create|update", effects: install},
	{names: "conda|mamba|micromamba env create|update", effects: install},
	{names: "conda|mamba|micromamba run", runs: operandCommand, valued: "-n --name -p --prefix"},
	{names: "twine upload", effects: network},

	{names: "go", chdir: "-C", wholeOptions: true},
	{names: "go get|install", effects: install},
	{names: "go mod download|tidy|vendor", effects: install},
	{names: "go build|test", wholeOptions: true, outputs: "-o -coverprofile"},
	{names: "go version", readOnly: true, blind: true},
	{names: "go env", readOnly: true, blind: true, changing: "-w -u --w --u"},
	{names: "cargo"},
	{names: "cargo install|add|fetch|update|binstall", effects: install},
	{names: "cargo|gem publish|push", effects: network},
	{names: "rustup install|update", effects: install},
	{names: "rustup toolchain|component|target add|install", effects: install},
	{names: "bundle", refine: installsWhenBare},
	{names: "gem|bundle|composer install|add|update|require", effects: install},
	{names: "bundle exec", runs: operandCommand},
	{names: "dotnet add|restore", effects: install},
	{names: "dotnet tool install|update", effects: install},
	{names: "mix deps.get", effects: install},

	{names: "apt|apt-get|aptitude|dnf|yum|zypper|apk|brew|port|snap install|reinstall|add|upgrade|dist-upgrade|full-upgrade|build-dep", effects: install},
	{names: "apt|apt-get|aptitude|apk|brew update", effects: network},
	{names: "dnf|yum|zypper update", effects: install},
	{names: "pacman", refine: addIf("-S -U --sync --upgrade", install)},
	{names: "dpkg|rpm", refine: addIf("-i -U --install --upgrade", packageInstall)},
}

func installsWhenBare(_ *shell, c call, command *Command) {
	if len(c.operands) == 0 {
		command.certain |= install
	}
}

func installsInWorkspace(_ *shell, c call, command *Command) {
	if len(c.operands) > 1 && c.operands[1].text == "add" {
		command.certain |= install
	}
}
