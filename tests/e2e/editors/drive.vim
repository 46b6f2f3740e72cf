" Waits for ALE's list, and writes down the line and the text of each error.
function! s:Report(timer) abort
  let l:errors = filter(getloclist(0), {_, found -> found.type ==# 'E'})
  if empty(l:errors) | return | endif
  call writefile([json_encode(map(l:errors, {_, found -> [found.lnum, found.text]}))], 'seen.json')
  qall!
endfunction

call timer_start(50, function('s:Report'), {'repeat': -1})
