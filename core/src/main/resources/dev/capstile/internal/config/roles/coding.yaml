# Edits, builds and tests the project, and uses git locally. Asks before a push, a publish or a
# change to CI. A build or a test runs the project's own code, which can do whatever the user can.
roles: [builtin:read-only]
allow:
  - fs.write on file:{call.cwd}/**
  - shell.run on command:{mkdir,rmdir,touch,cp,mv,rm,chmod,tee,patch,sed,awk,sort,uniq,date,test,\[} **
  # With no argument, these print every variable.
  - shell.run on command:{env,set} * **
  - cap: shell.run on command:git {add,commit,checkout,switch,restore,branch,tag,stash,merge,rebase,cherry-pick,revert,reset,apply,mv,rm,init} **
    except:
      - command:git reset --hard
      - command:git rebase {-x,--exec}
      - command:git stash {drop,clear}
      # These would take away the policy and the hooks, if git does not track them.
      - command:git stash {-u,-a,--include-untracked,--all}
  - shell.run on command:{make,cmake,ctest,ninja,cc,gcc,g++,clang,javac,java,mvn,gradle,./mvnw,./gradlew} **
  - shell.run on command:{node,tsc,eslint,prettier,jest,vitest} **
  - shell.run on command:{npm,pnpm,yarn,bun} {test,t,run,start,build,lint,typecheck,ls,list,ci} **
  - shell.run on command:{npm,pnpm,yarn,bun} {install,i}
  - shell.run on command:{yarn,uv sync,poetry install,go mod tidy,go version}
  - shell.run on command:{npm,pnpm,yarn,uv,pip,cargo,rustc} --version
  - shell.run on command:npx {tsc,eslint,prettier,jest,vitest,playwright test} **
  - cap: shell.run on command:{python,python3,./.venv/bin/python} **
    except: ["command:{python,python3,./.venv/bin/python} -m {pip install,pip uninstall,pip download,twine}"]
  - shell.run on command:{pytest,tox,ruff,black,mypy,flake8,pylint} **
  - shell.run on command:{uv run,poetry run} {pytest,ruff,mypy} **
  - shell.run on command:./.venv/bin/{pytest,ruff,mypy} **
  - shell.run on command:source {.venv,venv}/bin/activate
  - shell.run on command:{rspec,bundle exec rspec,gofmt} **
  - shell.run on command:{pip,pip3} {list,show,freeze} **
  - shell.run on command:cargo {build,check,test,run,bench,fmt,clippy,doc} **
  - shell.run on command:go {build,test,run,vet,fmt,list} **
  - shell.run on command:dotnet {build,test,run,format} **
  - shell.run on env:{CI,DEBUG,NODE_ENV,FORCE_COLOR,RUST_LOG,RUST_BACKTRACE,CGO_ENABLED}
  - shell.run on env:PYTHON{PATH,UNBUFFERED,IOENCODING,DONTWRITEBYTECODE}
  # A line's own variables. Programs read those in capitals, and a few others.
  - cap: shell.run on env:[a-z]*
    except: ["env:{*_proxy,npm_*,pnpm_*,yarn_*,*path}"]
ask:
  - shell.run on command:{git,docker,podman} push
  - shell.run on command:{npm,pnpm,yarn,bun,cargo,uv,poetry} publish
  - shell.run on command:{npm,pnpm,yarn,bun} run {publish,release,deploy}*
  - shell.run on command:{make,mvn,./mvnw,gradle,./gradlew} {publish,release,deploy}*
  - shell.run on command:{twine,python -m twine,python3 -m twine} upload
  - fs.write on file:**/{.github,.circleci,.buildkite}/**
  - fs.write on file:**/{.gitlab-ci.yml,.travis.yml,azure-pipelines.yml,bitbucket-pipelines.yml,Jenkinsfile}
