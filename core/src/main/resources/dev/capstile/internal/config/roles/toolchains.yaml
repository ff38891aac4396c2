# For `capstile run`: the toolchains and caches under the home folder, git's settings, and the public
# package registries. Settings that may hold a password, such as ~/.m2/settings.xml, are left out.
allow:
  - fs.read on file:~/{.gitconfig,.gitignore,.gitignore_global,.config/git/config,.config/git/ignore,.config/git/attributes}
  - fs.read on file:~/{.local/bin,.local/lib,.asdf,.local/share/mise,.sdkman,.jdks}/**
  - fs.read on file:~/{.nvm,.volta,.local/share/fnm,.bun/bin,.npm-global}/**
  - fs.read on file:~/{.pyenv,.local/share/uv/python,.local/share/uv/tools,.local/share/pipx}/**
  - fs.read on file:~/{.rustup,.cargo/bin,go/bin}/**
  - fs.read on file:/{opt/java,opt/maven,opt/conda,opt/hostedtoolcache,home/linuxbrew/.linuxbrew}/**
  - fs.* on file:~/{.npm,.cache/node-gyp,.cache/yarn,.local/share/pnpm/store}/**
  - fs.* on file:~/{.m2/repository,.m2/wrapper,.gradle/caches,.gradle/wrapper}/**
  - fs.* on file:~/{.cache/pip,.cache/uv,.cargo/registry,go/pkg,.cache/go-build}/**
  - net.connect on url:https://{registry.npmjs.org,registry.yarnpkg.com}/**
  - net.connect on url:https://{pypi.org,files.pythonhosted.org}/**
  - net.connect on url:https://{repo.maven.apache.org,repo1.maven.org}/**
  - net.connect on url:https://{plugins.gradle.org,plugins-artifacts.gradle.org}/**
  - net.connect on url:https://{index.crates.io,static.crates.io,proxy.golang.org,sum.golang.org}/**
