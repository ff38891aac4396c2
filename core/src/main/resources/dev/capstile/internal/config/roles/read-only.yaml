# Reads the project, and runs commands that change nothing and start no other program.
allow:
  - fs.read on file:{call.cwd}/**
  - shell.run on command:{cat,head,tail,nl,wc,cut,tr,tac,rev,paste,comm,cmp,diff,column,od,jq} **
  - shell.run on command:{ls,pwd,cd,stat,du,df,basename,dirname,realpath,readlink,which,type} **
  - shell.run on command:{grep,egrep,fgrep,md5sum,sha1sum,sha256sum,uname,whoami,id,nproc} **
  - shell.run on command:{echo,printf,true,false,:,seq,sleep,read,exit} **
  - cap: shell.run on command:{test,\[} **
    except: ['command:{test,\[} -v']
  # The command that one of these starts needs a rule of its own.
  - shell.run on command:{timeout,nice,xargs,command} **
  - cap: shell.run on command:find **
    except: ["command:find {-delete,-fls,-fprint,-fprint0,-fprintf}"]
  - cap: shell.run on command:sed **
    except: ["command:sed {-i,-I,-f,--in-place,--file}"]
  - cap: shell.run on command:sort **
    except: ["command:sort {-o,-T,--output,--temporary-directory,--compress-program}"]
  - cap: shell.run on command:rg **
    except: ["command:rg {-z,--search-zip,--pre,--hostname-bin}"]
  - cap: shell.run on command:tree **
    except: ["command:tree {-o,-R}"]
  - cap: shell.run on command:file **
    except: ["command:file {-C,--compile}"]
  # A second file name would be uniq's output.
  - shell.run on command:{uniq,uniq -c,uniq -d,uniq -u,date}
  - cap: shell.run on command:git {status,diff,log,show,blame,grep,shortlog,describe,ls-files,ls-tree,cat-file,rev-parse,rev-list,merge-base,check-ignore} **
    except: ["command:git {--output,--ext-diff,--open-files-in-pager}", "command:git grep -O"]
  - shell.run on command:git {branch,branch -a,branch -r,branch -v,branch -vv,branch --list,branch --show-current}
  - shell.run on command:git {tag,tag -l,remote,remote -v,stash list,worktree list,reflog,--version}
  - shell.run on command:git {remote get-url *,config user.name,config user.email}
  - shell.run on env:{LANG,LC_ALL,TZ,NO_COLOR}
