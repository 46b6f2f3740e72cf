;;; Opens the file and writes down the text under each of Flymake's errors. -*- lexical-binding: t -*-

(require 'json)
(find-file "faulty.wat")
;; In batch mode no command loop runs the hook that connects.
(run-hooks 'post-command-hook)
(while (not (flymake-diagnostics))
  (accept-process-output nil 0.05)
  (flymake-start))
(let (marked)
  (dolist (found (flymake-diagnostics))
    (when (eq (flymake-diagnostic-type found) 'eglot-error)
      (push (buffer-substring-no-properties (flymake-diagnostic-beg found)
                                            (flymake-diagnostic-end found))
            marked)))
  (with-temp-file "seen.json" (insert (json-encode (sort marked #'string<)))))
