-- wrk's script for /turns. Arguments: the API key, the number of users, a file with a JSON string on each line,
-- and how many requests this server has had before.

local ffi = require("ffi")
ffi.cdef("typedef struct { long seconds, nanoseconds; } moment; int clock_gettime(int clock, moment *now);")

local threads, moment = {}, ffi.new("moment")

local function now_ms()
  ffi.C.clock_gettime(1, moment)
  return tonumber(moment.seconds) * 1e3 + tonumber(moment.nanoseconds) / 1e6
end

function setup(thread) table.insert(threads, thread) end

function init(args)
  key, users, sent = args[1], tonumber(args[2]), tonumber(args[4])
  messages, times, shown, refused = {}, {}, 0, 0
  for line in io.lines(args[3]) do table.insert(messages, line) end
end

function request()
  sent, sent_at = sent + 1, now_ms()
  local user = 1 + sent * 7919 % users -- A prime stride visits every user once, out of order.
  local body = '{"user_id": "%d", "message": %s, "message_id": "%d-%d", "connected_services": {"gmail": false}}'
  local headers = { ["Authorization"] = "Bearer " .. key, ["Content-Type"] = "application/json" }
  return wrk.format("POST", "/api/v1/turns", headers, body:format(user, messages[sent % #messages + 1], os.time(), sent))
end

function response(status, headers, body)
  table.insert(times, now_ms() - sent_at)
  if status ~= 200 then refused = refused + 1 end
  if body:find('"reason":"shown"', 1, true) then shown = shown + 1 end
end

-- The times are true with one connection only. wrk's own add a made-up request for each that it thinks a slow one
-- held up, which moves the median of a mix of quick and slow messages to the slow ones.
function done(summary)
  local errors, times = summary.errors, threads[1]:get("times")
  table.sort(times)
  print(('{"requests": %d, "seconds": %f, "shown": %d, "refused": %d, "lost": %d, "p50_ms": %f, "p99_ms": %f}'):format(
    summary.requests, summary.duration / 1e6, threads[1]:get("shown"),
    threads[1]:get("refused"), errors.connect + errors.read + errors.write + errors.timeout,
    times[math.ceil(#times * 0.5)], times[math.ceil(#times * 0.99)]))
end
