# Prints the path of the Maven that mvnw.cmd should run. The rules and the variables are those of mvnw.
$ErrorActionPreference = 'Stop'
$ProgressPreference = 'SilentlyContinue'

function Find-RecentMaven {
    # Windows PowerShell would otherwise stop at any warning that the JVM prints.
    $ErrorActionPreference = 'Continue'
    $maven = Get-Command mvn.cmd -CommandType Application -ErrorAction SilentlyContinue | Select-Object -First 1
    if (-not $maven) { return }
    $banner = & $maven.Source --batch-mode --version 2>$null | Out-String
    if ($banner -match 'Apache Maven (\d+\.\d+\.\d+)' -and [version]$Matches[1] -ge [version]'3.8.7') { $maven.Source }
}

function Install-Maven($pinned, $cache, $release) {
    $archive = if ($env:MVNW_ARCHIVE_URL) { $env:MVNW_ARCHIVE_URL } else { $pinned['archive'] }
    $url = "$archive/$($pinned['version'])/binaries/$release-bin.zip"
    # Unpacked aside and then renamed, so that an interrupted run leaves no half of a Maven.
    $staging = Join-Path $cache "staging.$PID"
    $zip = Join-Path $staging 'maven.zip'
    New-Item -ItemType Directory -Force -Path $staging | Out-Null
    try {
        [Console]::Error.WriteLine("mvnw: fetching Maven $($pinned['version'])")
        try { Invoke-WebRequest -UseBasicParsing -Uri $url -OutFile $zip } catch { throw "could not fetch ${url}: $($_.Exception.Message)" }
        if ((Get-FileHash -Algorithm SHA512 -LiteralPath $zip).Hash -ne $pinned['zip.sha512']) {
            throw "$url does not have the SHA-512 pinned in .mvn/maven.properties"
        }
        Add-Type -AssemblyName System.IO.Compression.FileSystem
        [IO.Compression.ZipFile]::ExtractToDirectory((Convert-Path -LiteralPath $zip), (Convert-Path -LiteralPath $staging))
        # Another run may have got there first.
        if (-not (Test-Path -LiteralPath (Join-Path $cache $release))) {
            Move-Item -LiteralPath (Join-Path $staging $release) -Destination $cache
        }
    } finally {
        Remove-Item -LiteralPath $staging -Recurse -Force
    }
}

try {
    $maven = Find-RecentMaven
    if (-not $maven) {
        $pinned = Get-Content -Raw -LiteralPath (Join-Path $PSScriptRoot 'maven.properties') | ConvertFrom-StringData
        $release = "apache-maven-$($pinned['version'])"
        $cache = if ($env:MVNW_HOME) { $env:MVNW_HOME } else { Join-Path $HOME '.m2/mvnw' }
        $maven = Join-Path $cache "$release/bin/mvn.cmd"
        if (-not (Test-Path -LiteralPath $maven)) { Install-Maven $pinned $cache $release }
    }
    $maven
} catch {
    [Console]::Error.WriteLine("mvnw: $($_.Exception.Message)")
    exit 1
}
