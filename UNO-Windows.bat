@echo off
rem Haz doble clic para jugar. / Double-click to play. It follows scripts/_venv.sh step by step.
rem Paths are always quoted and never inside a block: a second download is named "folder (1)".
setlocal DisableDelayedExpansion
chcp 65001 >nul
title UNO
set "root=%~dp0"
set "prepare=%root%scripts\prepare.py"
set "python=%root%.venv-play\Scripts\python.exe"
if not exist "%prepare%" goto not_extracted
if not exist "%python%" goto find_python
"%python%" "%prepare%" ready .venv-play "%UNOMESA_EXTRAS%" 2>nul
if "%errorlevel%"=="0" goto play

:find_python
set "found=py.exe -3"
%found% "%prepare%" check >nul 2>nul <nul
if "%errorlevel%"=="0" goto make
set "found=python.exe"
%found% "%prepare%" check >nul 2>nul <nul
if "%errorlevel%"=="0" goto make
if "%PROCESSOR_ARCHITECTURE%%PROCESSOR_ARCHITEW6432%"=="x86" goto only_32_bits
if exist "%root%.uv\uv.exe" goto get_python

echo No hay un Python adecuado. Descargando uv, que traerá uno; no hace falta ser administrador.
echo There is no suitable Python. Downloading uv, which will get one; no administrator is needed.
set "archive=uv-x86_64-pc-windows-msvc.zip"
if "%PROCESSOR_ARCHITECTURE%"=="ARM64" set "archive=uv-aarch64-pc-windows-msvc.zip"
for /f "usebackq tokens=1,2" %%a in ("%root%scripts\uv.txt") do set "pinned_%%a=%%b"
call set "wanted=%%pinned_%archive%%%"
set "tools=%SystemRoot%\System32"
if not exist "%tools%\curl.exe" goto old_windows
set "work=%root%.uv\%RANDOM%"
mkdir "%work%"
if not exist "%work%" goto not_writable
rem These tools are given plain names, since they can misread a path with accents.
pushd "%work%"
"%tools%\curl.exe" --fail --silent --show-error --location --connect-timeout 20 --output uv.zip "%pinned_release%/%archive%"
set "downloaded=%errorlevel%"
"%tools%\certutil.exe" -hashfile uv.zip SHA256 >sum.txt 2>nul
for /f "delims=" %%s in (sum.txt) do if /i "%%s"=="%wanted%" "%tools%\tar.exe" -xf uv.zip
if exist uv.exe move /y uv.exe .. >nul
popd
rmdir /s /q "%work%"
if not "%downloaded%"=="0" goto no_uv
if not exist "%root%.uv\uv.exe" goto wrong_uv

:get_python
echo Buscando o descargando Python... / Finding or downloading Python...
rem Without --managed-python, uv would take the very Python that has just been passed over.
set found="%root%.uv\uv.exe" run --no-project --managed-python --python ">=3.11,<3.15" python
%found% -c pass
if not "%errorlevel%"=="0" goto no_python

:make
%found% "%prepare%" make .venv-play "%UNOMESA_EXTRAS%"
if not "%errorlevel%"=="0" goto failed

:play
set "PYTHONPATH=%root%src"
"%python%" -m unomesa %*
if "%errorlevel%"=="0" exit /b 0
goto failed

:not_extracted
echo Falta el resto del juego. Haz clic derecho en el ZIP, elige "Extraer todo" y abre este archivo en la carpeta nueva.
echo The rest of the game is missing. Right-click the ZIP, choose "Extract All", and open this file in the new folder.
goto failed

:only_32_bits
echo El juego necesita un Windows de 64 bits, y este es de 32. Ábrelo en otro equipo y juega aquí con el navegador.
echo The game needs a 64-bit Windows, and this one is 32-bit. Start it on another computer, and play here in the browser.
goto failed

:old_windows
echo Este Windows no puede descargarlo. Instala Python 3.13 desde python.org y vuelve a intentarlo.
echo This Windows cannot download it. Install Python 3.13 from python.org, and try again.
goto failed

:not_writable
echo No se puede escribir en esta carpeta. Cópiala a tu carpeta personal y vuelve a intentarlo allí.
echo This folder cannot be written to. Copy it into your home folder, and try again there.
goto failed

:no_uv
echo No se ha podido descargar uv. Comprueba que hay internet y vuelve a intentarlo.
echo uv could not be downloaded. Check that the internet works, and try again.
goto failed

:wrong_uv
echo Lo descargado no es el uv esperado, y se ha descartado. Prueba desde otra red.
echo The download is not the uv that was expected, and has been thrown away. Try another network.
goto failed

:no_python
echo No se ha podido descargar Python. Comprueba que hay internet y vuelve a intentarlo.
echo Python could not be downloaded. Check that the internet works, and try again.

:failed
echo.
pause
exit /b 1
