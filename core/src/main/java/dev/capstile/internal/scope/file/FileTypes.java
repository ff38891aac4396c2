package dev.capstile.internal.scope.file;

import java.util.Optional;

/** The commonest of ripgrep's file types. */
public final class FileTypes {
  private FileTypes() {}

  /** A glob that matches at least the files of a type; empty if the type is not known here. */
  public static Optional<String> glob(String type) {
    return Optional.ofNullable(
        switch (type) {
          case "c" -> "*.{c,h,H,in,cats}";
          case "cpp" -> "*.{C,h,H,in,cpp,Cpp,hpp,cxx,hxx,cc,hh,inl}";
          case "cs", "csharp" -> "*.cs";
          case "css" -> "*.{css,scss}";
          case "go" -> "*.go";
          case "html" -> "*.{html,htm,ejs}";
          case "java" -> "*.{java,jsp,jspx,properties}";
          case "js" -> "*.{js,jsx,cjs,mjs,vue}";
          case "json" -> "*.{json,sarif,lock}";
          case "kotlin" -> "*.{kt,kts}";
          case "md", "markdown" -> "*.{md,markdown,mdown,mdwn,mdx,mkd,mkdn}";
          case "py", "python" -> "*.{py,pyi}";
          case "rust" -> "*.rs";
          case "ts", "typescript" -> "*.{ts,tsx,cts,mts}";
          case "yaml" -> "*.{yaml,yml}";
          default -> null;
        });
  }
}
