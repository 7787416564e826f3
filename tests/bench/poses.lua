-- For wrk: a new place and bearing in the crypt's nave for each request, and the figures as a line.

function init(arguments)
  math.randomseed(tonumber(arguments[1]))
  tail = " HTTP/1.1\r\nHost: " .. wrk.headers["Host"] .. "\r\n\r\n"
end

function request()
  return string.format("GET /render/crypt.snap?at=%.3f,%.3f,0&yaw=%.2f&pitch=%.1f",
    math.random() * 6 - 1, math.random() * 10 + 2, math.random() * 360, math.random() * 30 - 15) .. tail
end

function done(summary, latency)
  local errors = summary.errors
  io.write(string.format("figures %d %d %d %d %d\n", summary.requests, summary.duration, summary.bytes,
    latency:percentile(99), errors.connect + errors.read + errors.write + errors.status + errors.timeout))
end
