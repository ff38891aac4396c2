# Keeps an agent from the files that usually hold keys and passwords.
deny:
  - fs.* on file:**/.env
  - cap: fs.* on file:**/.env.*
    except: ["file:**/*.example", "file:**/*.sample", "file:**/*.template", "file:**/*.dist", "file:**/*.d.ts"]
  - cap: fs.* on file:**/*.env
    except: ["file:**/*example.env", "file:**/*sample.env", "file:**/*template.env"]
  - fs.* on file:**/.envrc
  - fs.* on file:**/.dev.vars
  - fs.* on file:**/secrets.json
  - fs.* on file:**/secrets.toml
  - fs.* on file:**/secrets.y*ml
  - fs.* on file:**/*credentials.json
  - fs.* on file:**/*service-account*.json
  - fs.* on file:**/*.tfstate
  - fs.* on file:**/*.tfstate.backup
  - fs.* on file:**/*.tfvars
  - cap: fs.* on file:**/*.pem
    except: ["file:**/cacert.pem"]
  - fs.* on file:**/*.key
  - fs.* on file:**/*.p12
  - fs.* on file:**/*.pfx
  - fs.* on file:**/*.jks
  - fs.* on file:**/*.ppk
  - fs.* on file:**/id_rsa
  - fs.* on file:**/id_ecdsa
  - fs.* on file:**/id_ed25519
  - fs.* on file:**/.ssh/**
  - fs.* on file:**/.gnupg/**
  - fs.* on file:**/.aws/**
  - fs.* on file:**/.azure/**
  - fs.* on file:**/.kube/**
  - fs.* on file:**/.config/gcloud/**
  - fs.* on file:**/.config/gh/**
  - fs.* on file:**/.docker/config.json
  - fs.* on file:**/.git-credentials
  - fs.* on file:**/.netrc
  - fs.* on file:**/.npmrc
  - fs.* on file:**/.pypirc
  - fs.* on file:**/.pgpass
  - fs.* on file:**/.vault-token
  - fs.* on file:**/.capstile/secrets/**
  - fs.* on file:**/.capstile/backups/**
